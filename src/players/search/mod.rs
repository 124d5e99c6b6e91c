//! Looking ahead on boards too large to solve.
//!
//! The `map` keeps each free cell's `shape`s and `pattern` up to date, and the `situation` says
//! what they force. On that stand `alpha_beta`, which estimates with the `evaluation` and the move
//! `ordering`, and the `prover`, which only says what is certain.

mod alpha_beta;
mod evaluation;
mod map;
mod ordering;
pub mod pattern;
mod prover;
pub mod shape;
mod situation;
mod transpositions;
mod vcf;
pub mod weights;

pub use alpha_beta::Search;
pub use evaluation::{DECISIVE, chance};
pub use map::ThreatMap;
pub use prover::Prover;
pub use situation::Situation;
pub use transpositions::Transpositions;

#[cfg(test)]
mod tests;
