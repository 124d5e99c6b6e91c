//! Learning from games: a review with reasons, puzzles, and lessons with their test.

mod course;
mod exam;
mod falls;
mod finder;
mod lesson;
mod lessons;
mod look;
mod mistake;
mod path;
mod puzzle;
mod rating;
mod reason;
mod review;
mod rule;
mod sight;
mod summary;
mod voice;
mod wording;

pub use course::{Attempt, Course, Source};
pub use exam::Exam;
pub use finder::puzzle_set;
pub use lesson::{LEARNER, Lesson, what_it_does};
pub use mistake::{Grade, Mistake};
pub use path::{Passed, Unit};
pub use puzzle::{Goal, Judgement, Puzzle};
pub use reason::{Kind, Reason, Tactic};
pub use review::{Review, review, review_as_it_goes};
pub use rule::{Advice, RuleOfThumb};
pub use voice::Perspective;

#[cfg(test)]
mod tests;
