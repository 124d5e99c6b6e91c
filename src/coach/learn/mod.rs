//! Learn teaches a beginner never to lose on 3x3, tests them, and then introduces ultimate.
//!
//! `lesson` says what a lesson is, and `lessons` holds the lessons themselves as data. `curriculum` puts
//! them in order and recommends one. `exam` is the test, which sets the `traps`.

mod curriculum;
mod exam;
mod lesson;
mod lessons;
mod traps;

#[cfg(test)]
mod tests;

pub use curriculum::{PassedUnits, Unit};
pub use exam::{Exam, ExamAnswer, RoundProgress};
pub use lesson::{LEARNER, Lesson, LessonStep, StepPicture, describe_ultimate_move};
