//! What the screens that show a board have in common.

mod board_view;
mod layout;
mod replay;
mod tips;

pub use board_view::BoardView;
pub use layout::{BoardLayout, SMALLEST, needed};
pub use replay::Replay;
pub use tips::Tips;
