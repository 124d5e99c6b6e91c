//! Learn teaches a beginner never to lose on 3x3, tests them, and then introduces ultimate.
//!
//! `lesson` says what a lesson is, and `lessons` holds the lessons themselves as data. `curriculum` puts
//! them in order and recommends one. `exam` is the test.

mod curriculum;
mod exam;
mod lesson;
mod lessons;

#[cfg(test)]
mod tests;

pub use curriculum::{PassedUnits, Unit};
pub use exam::Exam;
pub use lesson::{LEARNER, Lesson, describe_ultimate_move};
