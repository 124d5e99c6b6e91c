//! What the app knows of the person's progress. It is read after the first frame, and again once it has
//! changed.

use std::collections::BTreeMap;

use super::effect::StorageEffect;
use super::job::Job;
use super::session::Session;
use crate::coach::PassedUnits;
use crate::game::Rules;
use crate::history::{Achievements, Progress};
use crate::players::Name;

#[derive(Default)]
pub struct Learning {
    /// The lessons that the person at the keyboard passed earlier, or since the program started.
    pub passed: PassedUnits,
    /// The lessons of the other people who have been at the keyboard, under their names without case.
    /// A program that keeps no history has them nowhere else.
    passed_by_others: BTreeMap<Name, PassedUnits>,
    /// How many times the stored progress has changed since the program started.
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

    /// Puts one person's lessons away, and takes out those of the next.
    pub(super) fn change_person(&mut self, previous: &Name, next: &Name) {
        let passed = std::mem::take(&mut self.passed);
        self.passed_by_others.insert(previous.without_case(), passed);
        self.passed = self.passed_by_others.remove(&next.without_case()).unwrap_or_default();
    }

    /// Gives the person at the keyboard the lessons that were passed with no name.
    pub(super) fn take_over_unnamed_progress(&mut self) {
        if let Some(unnamed) = self.passed_by_others.remove(&Name::default()) {
            self.passed.0.extend(unnamed.0);
        }
        self.saves += 1;
    }
}

impl Session {
    /// Saves progress that the person at the keyboard has made.
    pub fn save_progress(&mut self, progress: Progress) {
        if let Progress::Passed(unit) = progress {
            self.learning.passed.0.insert(unit.id().into());
        }
        self.learning.saves += 1;

        let person = self.person().clone();
        if person.is_empty() {
            self.saves.has_unnamed_progress = true;
        }
        self.request(StorageEffect::SaveProgress { person, progress: Box::new(progress) });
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

    fn achievements_job(&self, rules: Rules) -> Job {
        let lines_saved = self.saves.games_saved + self.learning.saves;
        Job::Achievements { person: self.person().clone(), rules, lines_saved }
    }
}
