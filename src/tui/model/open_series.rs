//! The series that are open: the scored one, which outlives its screen, and any practice over it.

use std::ops::{Index, IndexMut};

use super::job::Job;
use crate::game::BySide;
use crate::play::{Numbers, Series, Setup, Tally};
use crate::simulation::Odds;

/// The place of the scored series.
pub const SCORED: usize = 0;

pub struct OpenSeries {
    stack: Vec<Series>,
    /// For the scored one. The outer `None` is for odds that have not been worked out yet.
    pub odds_by_starter: Option<Option<BySide<Odds>>>,
    /// The final scores under the setup before this one.
    earlier: Option<(Tally, u64)>,
}

impl OpenSeries {
    pub fn new(scored: Series) -> Self {
        Self { stack: vec![scored], odds_by_starter: None, earlier: None }
    }

    /// Starts a new score.
    pub fn replace(&mut self, scored: Series) {
        *self = Self { earlier: self.final_scores(), ..Self::new(scored) };
    }

    /// Puts a new game on the board. Other players, rules or dice start a new score.
    pub fn go_on_under(&mut self, setup: &Setup) {
        if !self[SCORED].go_on_under(setup) {
            self.replace(Series::new(setup.clone()));
        }
    }

    /// Gives its place.
    pub fn open_practice(&mut self, series: Series) -> usize {
        self.stack.push(series);
        self.stack.len() - 1
    }

    pub fn close_practice(&mut self, place: usize) {
        self.stack.truncate(place);
    }

    pub fn job(&self) -> Option<Job> {
        let is_wanted = self[SCORED].samples_odds() && self.odds_by_starter.is_none();
        is_wanted.then(|| Job::Odds(self[SCORED].setup.clone()))
    }

    pub fn odds(&self) -> Option<Odds> {
        let Series { setup, score, .. } = &self[SCORED];
        let by_starter = self.odds_by_starter?.filter(|_| self[SCORED].samples_odds())?;
        Some(Odds::mix(&by_starter, setup.first, Numbers::new(1, score.games())))
    }

    /// The tally and the seed of the latest setup under which a game was finished.
    pub fn final_scores(&self) -> Option<(Tally, u64)> {
        let Series { setup, score, .. } = &self[SCORED];
        (score.games() > 0).then(|| (score.tally(), setup.seed)).or(self.earlier)
    }
}

impl Index<usize> for OpenSeries {
    type Output = Series;

    fn index(&self, place: usize) -> &Series {
        &self.stack[place]
    }
}

impl IndexMut<usize> for OpenSeries {
    fn index_mut(&mut self, place: usize) -> &mut Series {
        &mut self.stack[place]
    }
}
