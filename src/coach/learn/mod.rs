//! The lessons and their test.

mod curriculum;
mod exam;
mod lesson;
mod lessons;

pub use curriculum::{Passed, Unit};
pub use exam::Exam;
pub use lesson::{LEARNER, Lesson, what_it_does};
