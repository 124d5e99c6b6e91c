//! Learning from games: a review with reasons, puzzles, and lessons with their test.

mod learn;
mod puzzle;
mod review;

mod perspective;
mod reason;
mod rule_of_thumb;
mod visible_threats;
mod wording;

pub use learn::{Exam, LEARNER, Lesson, Passed, Unit, what_it_does};
pub use perspective::Perspective;
pub use puzzle::{Attempt, Course, Goal, Judgement, Puzzle, Source, puzzle_set};
pub use reason::{Kind, Reason, Tactic};
pub use review::{Grade, Mistake, Review, review, review_as_it_goes};
pub use rule_of_thumb::{Advice, RuleOfThumb};

#[cfg(test)]
mod testing;
