//! What the app knows of the person's progress. It is read after the first frame, and again once it has changed.

use super::job::Job;
use crate::coach::Passed;
use crate::history::Achievements;

#[derive(Default)]
pub struct Learning {
    /// From the file, and from this session.
    pub passed: Passed,
    /// With the job that they answer.
    pub achievements: Option<(Job, Achievements)>,
    /// How many lines of progress have been saved.
    pub saves: u64,
}
