//! One numbered game, with what the screen and the history need to know about how it was played.

use crate::game::Game;
use crate::history::SavedGame;
use crate::players::Review;
use crate::series::{First, Setup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub number: u64,
    pub game: Game,
    /// Whether a coin is known to have picked who started.
    pub tossed: bool,
    pub person_moved: bool,
    pub assisted: bool,
    /// A game counts once, at its first finish. Playing on after an undo from there is practice.
    pub practice: bool,
    pub review: Option<Review>,
}

impl Round {
    pub fn new(setup: &Setup, number: u64) -> Self {
        let (first, _) = setup.deal(number);
        let (game, tossed) = (Game::new(setup.rules, first), setup.first == First::Toss);
        Self {
            number,
            game,
            tossed,
            person_moved: false,
            assisted: false,
            practice: false,
            review: None,
        }
    }

    pub fn restore(saved: &SavedGame) -> Self {
        Self {
            number: saved.number,
            game: saved.game.clone(),
            tossed: false,
            person_moved: true,
            assisted: saved.assisted,
            practice: false,
            review: None,
        }
    }

    /// The game as the history keeps it, if it belongs there.
    pub fn saved(&self, setup: &Setup) -> Option<SavedGame> {
        (self.person_moved && !self.practice).then(|| SavedGame {
            players: setup.players,
            seed: setup.seed,
            number: self.number,
            game: self.game.clone(),
            assisted: self.assisted,
        })
    }

    /// A heading, the moves, and the result once there is one.
    pub fn log_lines(&self) -> usize {
        1 + self.game.moves().len() + usize::from(self.game.outcome().is_some())
    }
}
