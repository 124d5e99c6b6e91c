//! The rules, for any width, height and line length. Every other module plays through these.

mod cell;
#[expect(clippy::module_inception, reason = "the file is named for the type that it holds")]
mod game;
mod geometry;
mod mark;
mod names;
mod position;
mod record;
mod rule_fields;
mod rules;
pub mod small_boards;

pub use cell::{Cell, Cells, set_bits};
pub use game::{Ending, Game};
pub use geometry::{DIRECTIONS, LanePlace, MOST_LANES};
pub use mark::{BySide, Mark, Outcome};
pub use names::{Labels, board_name};
pub use position::{IllegalMove, Position, Unreachable};
pub use record::{BadMove, BadRecord, Record, Variant};
pub use rule_fields::RuleFields;
pub use rules::{GameKind, Rules, RulesError};
pub use small_boards::{SmallBoards, Spot};

#[cfg(test)]
pub mod testing;
