//! The random games that a Python program plays for a seed. Such a program draws all its games from
//! one stream of random numbers.

use super::setup::{Generator, Setup};
use crate::dice::PythonDice;
use crate::game::{Cell, Game};

/// Python's stream of random numbers, as it stands between two games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonGames {
    dice: Box<PythonDice>,
}

impl PythonGames {
    /// Returns the stream as it stands before game 1. Returns `None` unless the setup uses Python's
    /// generator and both sides play at random.
    pub fn of(setup: &Setup) -> Option<Self> {
        if setup.generator != Generator::Python || !setup.is_random() {
            return None;
        }
        Some(Self { dice: Box::new(PythonDice::new(setup.seed)) })
    }

    /// Plays the stream's next game to its end. `number` only decides who starts when the starts
    /// alternate.
    pub fn play_next_game(&mut self, setup: &Setup, number: u64) -> Game {
        let first = setup.first.starter(number, || self.dice.randrange(2));
        let mut game = setup.new_game(first);
        while game.outcome().is_none() {
            let cell = Cell::new(self.dice.randrange(setup.rules.cell_count()));
            // If the cell is taken, the move is refused and another cell is drawn.
            game.play(cell).ok();
        }
        game
    }
}
