//! Reads move lists and positions from text, in our own notation and as other programs write them.

mod moves;
mod positions;

pub use moves::without_number;
pub use positions::{NotationError, Splitter, names_a_forced_board, parse_position};
