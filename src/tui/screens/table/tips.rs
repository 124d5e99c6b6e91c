//! The tips that have been worked out, which are shown only for their own position.

use crate::engine::Analysis;
use crate::game::Position;
use crate::tui::model::Job;

#[derive(Default)]
pub struct Tips(pub Option<(Position, Analysis)>);

impl Tips {
    /// As much as has been found so far.
    pub fn of(&self, position: &Position) -> Option<&Analysis> {
        self.0.as_ref().filter(|(known, _)| known == position).map(|(_, analysis)| analysis)
    }

    pub fn job(&self, position: &Position) -> Option<Job> {
        let is_whole = self.of(position).is_some_and(|analysis| !analysis.best.is_empty());
        (position.outcome().is_none() && !is_whole).then_some(Job::Tips(*position))
    }
}
