//! Estimates: an alpha-beta search, with a tuned evaluation and move ordering.

mod alpha_beta;
mod evaluation;
mod ordering;
pub mod weights;

pub use alpha_beta::Search;
