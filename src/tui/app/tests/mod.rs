//! The state machine, played through the keymap as a person would play it.

mod autoplay;
mod history;
mod prompt;
mod random;
mod study;
mod turn;
mod welcome;

use super::*;
use crate::game::testing::rules;
use crate::game::{BySide, Mark, Outcome, Rules};
use crate::players::{Level, Player};
use crate::series::First;
use crate::tui::testing::{ESC, PEOPLE, Rig};

/// X wins along the bottom row.
const X_WINS: &str = "03142";
const NO_MOVES: [usize; 0] = [];

fn against(level: Level) -> Setup {
    Setup { players: BySide::new(Player::Human, Player::Computer(level)), ..PEOPLE }
}

impl Rig {
    #[track_caller]
    fn is_on(&mut self, screen: Screen) -> &mut Self {
        assert_eq!(self.app.screen(), screen);
        self
    }

    /// X's wins, O's wins and the draws.
    fn score(&self) -> [u64; 3] {
        Outcome::ALL.map(|outcome| self.app.series.score.tally()[outcome])
    }

    fn games(&self) -> u64 {
        self.app.series.score.games()
    }
}
