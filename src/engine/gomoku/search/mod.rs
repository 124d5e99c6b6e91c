//! This module estimates how good each move is, by an alpha-beta search. The module
//! `engine::search` explains the methods that it uses.
//!
//! `deepening` runs the search at the root, and `alpha_beta` below it. `evaluation` scores the
//! leaves and `ordering` says which moves to try first. Both use the tuned `weights`, by way of
//! each pattern's `appraisal`. `notes` remembers evaluations, so that fewer moves must be played.
//!
//! The *root* is the position that the search starts from. A *pattern* is what a mark on a free
//! cell would make in all four directions.

mod alpha_beta;
pub(super) mod appraisal;
mod deepening;
mod evaluation;
mod notes;
mod ordering;
pub mod weights;

pub use alpha_beta::GomokuSearch;
pub use ordering::Pressure;
