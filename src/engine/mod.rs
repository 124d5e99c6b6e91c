//! What a position is worth.

mod analysis;
mod budget;
mod cancel;
mod computer;
pub mod gomoku;
pub mod misere;
mod oracle;
mod solver;
mod value;

pub use analysis::{Analysis, analyze};
pub use budget::Budget;
pub use cancel::Cancel;
pub use computer::Computer;
pub use oracle::{DEEP_PROOF, Oracle, SHORT_PROOF, line_from};
pub use solver::{Traps, WHOLE_TREE_CELLS, solves_every_position, takes_every_position};
pub use value::Value;

#[cfg(test)]
pub mod negamax;
