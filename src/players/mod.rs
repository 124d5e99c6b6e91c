//! Who can play, how each level chooses, and what a position is worth.

mod analysis;
pub mod bot;
mod budget;
mod cancel;
mod casual;
mod computer;
mod expert;
mod misere;
mod oracle;
mod player;
pub mod search;
mod seat;
mod solver;
mod timed;
mod traps;
mod value;

pub use analysis::{Analysis, analyze};
pub use budget::Budget;
pub use cancel::Cancel;
pub use casual::is_roomy;
pub use computer::Computer;
pub use expert::rate;
pub use oracle::{DEEP_PROOF, Oracle, SHORT_PROOF, line_from};
pub use player::{Level, Player};
pub use seat::{Reply, Seat};
pub use solver::{solves_every_position, takes_every_position};
pub use timed::TimedExpert;
pub use traps::WHOLE_TREE_CELLS;
pub use value::Value;

#[cfg(test)]
pub mod negamax;
