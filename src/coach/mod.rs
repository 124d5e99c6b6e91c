//! Learning from games: a review with reasons, and puzzles.

mod course;
mod finder;
mod mistake;
mod puzzle;
mod rating;
mod reason;
mod review;
mod sight;
mod voice;
mod wording;

pub use course::{Attempt, Course, Source};
pub use finder::puzzle_set;
pub use mistake::{Grade, Mistake};
pub use puzzle::{Goal, Judgement, Puzzle};
pub use reason::{Kind, Reason, Tactic};
pub use review::{Review, review};
pub use voice::Voice;

#[cfg(test)]
mod tests;
