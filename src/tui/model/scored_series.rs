//! The series whose games count towards the score. It outlives the game screen, so that the score
//! survives a visit to the menu.

use super::job::Job;
use crate::game::BySide;
use crate::play::{GameNumbers, Series, Setup, Tally};
use crate::simulation::Odds;

pub struct ScoredSeries {
    pub series: Series,
    exact_odds: ExactOdds,
    /// The final scores of the latest earlier series in which a game was finished.
    earlier_scores: Option<FinalScores>,
}

/// The chance of each result between the series' two computers.
enum ExactOdds {
    NotWorkedOut,
    /// The board is too large to work them out, or a player is a bot.
    Unavailable,
    ByStarter(BySide<Odds>),
}

/// The score that is printed when the program ends, with the seed that gave its games.
#[derive(Clone, Copy)]
pub struct FinalScores {
    pub tally: Tally,
    pub seed: u64,
}

impl ScoredSeries {
    pub const fn new(series: Series) -> Self {
        Self { series, exact_odds: ExactOdds::NotWorkedOut, earlier_scores: None }
    }

    /// Starts a new score with this series.
    pub fn replace(&mut self, series: Series) {
        self.earlier_scores = self.final_scores();
        self.exact_odds = ExactOdds::NotWorkedOut;
        self.series = series;
    }

    /// Puts a new game on the board. Other players, rules or dice start a new score.
    pub fn go_on_under(&mut self, setup: &Setup) {
        let keeps_the_score = self.series.try_continue_with(setup);
        if !keeps_the_score {
            self.replace(Series::new(setup.clone()));
        }
    }

    /// Returns the job that works out the exact odds, if the chart needs them and lacks them.
    pub fn job(&self) -> Option<Job> {
        let lacks_odds = matches!(self.exact_odds, ExactOdds::NotWorkedOut);
        if lacks_odds && self.series.is_sample_of_exact_odds() {
            return Some(Job::Odds(self.series.setup.clone()));
        }
        None
    }

    pub const fn set_exact_odds(&mut self, by_starter: Option<BySide<Odds>>) {
        self.exact_odds = match by_starter {
            Some(by_starter) => ExactOdds::ByStarter(by_starter),
            None => ExactOdds::Unavailable,
        };
    }

    /// Returns the exact odds that the score should approach, if it is a fair sample of them.
    pub fn odds(&self) -> Option<Odds> {
        let ExactOdds::ByStarter(by_starter) = &self.exact_odds else { return None };
        if !self.series.is_sample_of_exact_odds() {
            return None;
        }
        let games = GameNumbers::new(1, self.series.score.games());
        Some(Odds::weighted_by_starter(by_starter, self.series.setup.first, games))
    }

    /// Returns the score of the latest series in which a game was finished.
    pub fn final_scores(&self) -> Option<FinalScores> {
        if self.series.score.games() == 0 {
            return self.earlier_scores;
        }
        Some(FinalScores { tally: self.series.score.tally(), seed: self.series.setup.seed })
    }
}
