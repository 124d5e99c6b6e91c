//! The rules of the game, for any width, height and line length, and for ultimate tic-tac-toe.
//! Every other module plays through these types.
//!
//! Each type builds on those before it, so this is a good order to read them in:
//!
//! - [`Mark`] is a side, X or O, and [`Outcome`] is the result of a game.
//! - [`Cell`] is one cell of the board, and [`Cells`] is a set of cells.
//! - [`Rules`] holds the size of the board and says what ends the game.
//! - [`Position`] holds the marks on the board and the side to move. In ultimate it also holds
//!   [`SmallBoards`].
//! - [`Game`] adds the list of moves, undo and redo, and endings such as a resignation.
//! - [`Record`] is a game as it is stored or sent.
//!
//! These words are used throughout:
//!
//! - A *run* is an unbroken sequence of one side's marks along a row, a column or a diagonal.
//! - A *line* is a run of the length that ends the game.
//! - An *overline* is a run that is longer than that. The rules say whether it counts as a line.
//! - In *misère*, the side that completes a line loses.
//! - A *ply* is one move by one side.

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
#[cfg(test)]
pub mod testing;

pub use cell::{Cell, Cells, set_bits};
pub use game::{Ending, Game};
pub use geometry::{DIRECTIONS, LanePosition, MAX_LANES};
pub use mark::{BySide, Mark, Outcome};
pub use names::{Labels, board_name};
pub use position::{IllegalMove, Position, Unreachable};
pub use record::{BadMove, BadRecord, Record, SuggestedRules};
pub use rule_fields::RuleFields;
pub use rules::{GameKind, Rules, RulesError};
pub use small_boards::{SmallBoards, Spot};
