//! What the screens that show a board have in common.

mod board_view;
mod layout;
mod replay;
mod status;
mod tips;

pub use board_view::BoardView;
#[cfg(test)]
pub use layout::BoardLayout;
pub use layout::{SMALLEST, needed};
pub use replay::Replay;
pub use status::{cursor_note, yes_or_no};
pub use tips::Tips;
