//! The random games of a Python program, which draws them all from one stream.

use super::Setup;
use crate::dice::PythonDice;
use crate::game::{Cell, Game};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonGames(Box<PythonDice>);

impl PythonGames {
    pub fn new(seed: u64) -> Self {
        Self(PythonDice::new(seed).into())
    }

    /// The stream's next game. `number` only decides who starts when the starts alternate.
    pub fn next(&mut self, setup: &Setup, number: u64) -> Game {
        let first = setup.first.starter(number, || self.0.randrange(2));
        let mut game = setup.start(first);
        while game.outcome().is_none() {
            // A taken cell is refused, and another is drawn.
            game.play(Cell::new(self.0.randrange(setup.rules.cell_count()))).ok();
        }
        game
    }
}
