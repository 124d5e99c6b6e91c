//! Adding games to a series many at a time, the way the simulator plays them.

use super::Series;
use crate::game::Game;
use crate::play::{Numbers, PythonGames, Round, RunningScore, Setup};

/// Games still to play, and the score so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GamesToPlay {
    pub setup: Setup,
    pub numbers: Numbers,
    pub score: RunningScore,
    pub python: Option<PythonGames>,
}

impl Series {
    /// The next games, up to `count` of them.
    pub fn batch(&self, count: u64) -> GamesToPlay {
        GamesToPlay {
            setup: self.setup.clone(),
            numbers: Numbers::new(self.next_number, count),
            score: self.score.clone(),
            python: self.python.clone(),
        }
    }

    /// Goes on from what is left of a batch, with the latest of its games. Says how many were played.
    pub fn absorb(&mut self, rest: GamesToPlay, latest: Vec<(u64, Game)>) -> u64 {
        let played = rest.score.games() - self.score.games();
        self.autoplayed += if self.setup.people() > 0 { played } else { 0 };
        (self.next_number, self.score, self.python) =
            (rest.numbers.start(), rest.score, rest.python);
        for (number, game) in latest {
            self.begin(Round::of(&self.setup, number, game));
        }
        played
    }

    /// Whether there is a score, and it is a sample of the setup's exact odds.
    pub fn samples_odds(&self) -> bool {
        self.follows_odds && self.score.games() > 0 && self.setup.friend().is_none()
    }
}
