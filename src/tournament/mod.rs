//! Judging players, in two ways.
//!
//! A match plays them against each other: `round_robin` plays the games from the `openings`, and the
//! `crosstable` adds up the results and fits the `ratings`.
//!
//! A `check` tries every line of play against one player, the `examinee`. The `line_search` does that,
//! `all_positions` asks about the rest, and the result is a `verdict`.
//!
//! A *line of play* is one sequence of moves from the empty board.

mod all_positions;
mod check;
mod crosstable;
mod examinee;
mod line_search;
mod openings;
mod ratings;
mod round_robin;
mod verdict;

pub use check::{CheckScope, MAX_CHECKED_CELLS, check};
pub use crosstable::{Crosstable, EntrantTally, Estimate};
pub use openings::Openings;
pub use round_robin::{MatchGame, Tournament};
pub use verdict::{AllPositionsScore, CheckedGame, Verdict, WhyGivenUp, WhySampled};
