//! The full-screen game, played through its keys as a person would play it.

mod autoplay;
mod coach;
mod giving_up;
mod history;
mod learn;
mod looks;
mod prompt;
mod random;

mod rig;
mod study;
mod turn;
mod two_machines;
mod typing;
mod ultimate;
mod welcome;
mod wire;

use std::time::Duration;

use super::{DEFAULT_PLAYERS, Route, Run, Speed};
use crate::engine::Level;
use crate::game::testing::rules;
use crate::game::{BySide, Cell, Rules};
use crate::history::History;
use crate::play::Setup;
use crate::players::Player;
use rig::{ESC, On, Rig, people};

/// X wins along the bottom row.
const X_WINS: &str = "03142";
const NO_MOVES: [usize; 0] = [];

fn against(level: Level) -> Setup {
    Setup { players: BySide::new(Player::Human, Player::Computer(level)), ..people() }
}

fn on_board(side: usize, win: usize) -> Setup {
    Setup { rules: rules(side, side, win), ..people() }
}

/// A history of its own, from which the game can be started again and again.
struct Home {
    _folder: tempfile::TempDir,
    history: History,
}

impl Home {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { history: History::at(folder.path().join("history.jsonl")), _folder: folder }
    }

    fn welcome(&self, setup: Setup) -> Rig {
        Rig::new(setup, Route::Welcome(None), Some(self.history.clone()))
    }
}
