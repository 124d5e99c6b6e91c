//! Who can play, how each level chooses, and what a position is worth.

mod analysis;
mod cancel;
mod casual;
mod computer;
mod player;
mod review;
mod search;
mod solver;
mod traps;
mod value;

pub use analysis::{Analysis, analyze};
pub use cancel::Cancel;
pub use computer::Computer;
pub use player::{Level, Player};
pub use review::{Mistake, Review, review};
pub use solver::solves_every_position;
pub use traps::WHOLE_TREE_CELLS;
pub use value::Value;

#[cfg(test)]
pub mod negamax;
