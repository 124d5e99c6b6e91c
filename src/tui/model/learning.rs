//! What the app knows of the person's progress. It is read after the first frame, and again once it has
//! changed.

use super::effect::StorageEffect;
use super::job::Job;
use super::session::Session;
use crate::coach::PassedUnits;
use crate::game::Rules;
use crate::history::{Achievements, Progress};

#[derive(Default)]
pub struct Learning {
    /// The lessons that were passed earlier, and those passed since the program started.
    pub passed: PassedUnits,
    /// How many lines of progress have been saved since the program started.
    pub saves: u64,
    last_read: Option<ReadAchievements>,
}

struct ReadAchievements {
    achievements: Achievements,
    /// The job that read them. They are out of date once the session would ask for a different job.
    job: Job,
}

impl Learning {
    pub fn set_achievements(&mut self, job: &Job, achievements: Achievements) {
        self.last_read = Some(ReadAchievements { achievements, job: job.clone() });
    }
}

impl Session {
    pub fn save_progress(&mut self, progress: Progress) {
        if let Progress::Passed(unit) = progress {
            self.learning.passed.0.insert(unit.id().into());
        }
        self.learning.saves += 1;
        self.request(StorageEffect::SaveProgress(Box::new(progress)));
    }

    /// Returns the person's achievements on this board, if they have been read since the last save.
    pub fn achievements(&self, rules: Rules) -> Option<&Achievements> {
        let last_read = self.learning.last_read.as_ref()?;
        if last_read.job != self.achievements_job(rules) {
            return None;
        }
        Some(&last_read.achievements)
    }

    /// Returns the job that reads the achievements and the passed lessons, unless they are up to date.
    pub fn job_for_achievements(&self, rules: Rules) -> Option<Job> {
        if !self.saves.keeps_history || self.achievements(rules).is_some() {
            return None;
        }
        Some(self.achievements_job(rules))
    }

    const fn achievements_job(&self, rules: Rules) -> Job {
        Job::Achievements { rules, lines_saved: self.saves.games_saved + self.learning.saves }
    }
}
