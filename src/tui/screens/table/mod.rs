//! What the screens that show a board have in common.

mod layout;
mod replay;
mod status;
mod tips;
mod view;

#[cfg(test)]
pub use layout::BoardLayout;
pub use layout::{SMALLEST, needed};
pub use replay::Replay;
pub use status::{cursor_note, yes_or_no};
pub use tips::Tips;
pub use view::BoardView;
