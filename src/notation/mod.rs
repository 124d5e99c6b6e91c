//! Reads move lists and positions from text, in our own notation and as other programs write them.

mod moves;
mod positions;

pub use moves::strip_move_number;
pub use positions::{NotationError, PositionSplitter, has_forced_board_line, parse_position};
