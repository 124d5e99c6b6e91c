//! Learning from games: a review with reasons, and puzzles.

mod course;
mod finder;
mod mistake;
mod puzzle;
mod reason;
mod review;

pub use course::{Attempt, Course, Source};
pub use finder::puzzle_set;
pub use mistake::Mistake;
pub use puzzle::{Goal, Judgement, Puzzle};
pub use reason::{Kind, Reason, Tactic, any_of};
pub use review::{Review, review};

#[cfg(test)]
mod tests;
