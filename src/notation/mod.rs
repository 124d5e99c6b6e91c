//! Reads move lists and positions from text, in our own notation and as other programs write them.

mod moves;
mod positions;

pub use moves::strip_move_number;
pub use positions::{NotationError, PositionSplitter, is_printed_ultimate_board, parse_position};
