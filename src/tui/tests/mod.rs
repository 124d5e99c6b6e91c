//! Tests that play the full-screen game through its keys, as a person would. They do so on the [`Rig`].
//!
//! Each file imports everything that is in scope here.

mod autoplay;
mod coach;
mod credit;
mod giving_up;
mod history;
mod learn;
mod looks;
mod names;
mod prompt;
mod random;
mod resuming;
mod rig;
mod study;
mod turn;
mod two_machines;
mod typing;
mod ultimate;
mod welcome;
mod wire;

use std::time::Duration;

use super::{AutoplayRun, DEFAULT_PLAYERS, Route, Speed};
use crate::engine::Level;
use crate::game::testing::rules;
use crate::game::{BySide, Cell, Rules};
use crate::play::{Setup, StartRule};
use crate::players::{Name, Player};
use rig::{ESC, Home, On, Rig};

/// The keys of a game between two people that X wins along the bottom row.
const X_WINS: &str = "03142";
const NO_MOVES: [usize; 0] = [];

/// Returns the setup for two people on 3x3, in which X starts and the seed is 1.
fn people() -> Setup {
    let players = BySide::new(Player::Human, Player::Human);
    Setup { first: StartRule::X, ..Setup::new(Rules::CLASSIC, players, 1) }
}

/// Returns the setup for a person as X against this level, on 3x3.
fn against(level: Level) -> Setup {
    Setup { players: BySide::new(Player::Human, Player::Computer(level)), ..people() }
}

/// Returns the setup for two people on a square board.
fn on_board(side: usize, line_length: usize) -> Setup {
    Setup { rules: rules(side, side, line_length), ..people() }
}

fn names(x: &str, o: &str) -> BySide<Name> {
    BySide::new(x.parse().unwrap(), o.parse().unwrap())
}

fn cell_numbers(cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|cell| cell.index()).collect()
}
