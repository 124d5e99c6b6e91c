//! The coach helps a person to play better. It has three jobs, each in a folder:
//!
//! - `review` finds the mistakes in a game.
//! - `puzzle` finds positions to solve, and judges the answers.
//! - `learn` holds the lessons and their test. It sets its exercises as puzzles.
//!
//! The files beside those folders explain a move, in data and in words. The jobs import from these
//! files, and never the other way round.

mod learn;
mod puzzle;
mod review;

mod perspective;
mod plain_wording;
mod reason;
mod rule_of_thumb;
mod threat_line;
mod visible_threats;
mod wording;

#[cfg(test)]
mod testing;

pub use learn::{
    Exam, ExamAnswer, LEARNER, Lesson, LessonStep, PassedUnits, RoundProgress, StepPicture, Unit,
    describe_ultimate_move,
};
pub use perspective::Perspective;
pub use puzzle::{
    Attempt, Goal, Judgement, OwnGame, Puzzle, PuzzleCourse, PuzzleSource, SYMMETRY_COUNT,
    find_puzzle_set,
};
pub use reason::{Reason, ReasonKind, Tactic};
pub use review::{
    Grade, Mistake, PlayOutStep, Review, review, review_with_progress, turning_point_with_effort,
};
pub use rule_of_thumb::{Advice, RuleOfThumb};
pub use threat_line::ThreatLine;
