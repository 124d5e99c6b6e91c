//! The engine for boards on which a line wins, where they are too large to solve.

pub mod casual;
pub mod expert;
pub mod search;
pub mod threats;
pub mod timed;

#[cfg(test)]
mod tests;
