//! The random games of a Python program, which draws them all from one stream.

use super::{Generator, Setup};
use crate::dice::PythonDice;
use crate::game::{Cell, Game};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonGames(Box<PythonDice>);

impl PythonGames {
    /// The stream from game 1, if it gives this setup's games.
    pub fn of(setup: &Setup) -> Option<Self> {
        (setup.generator == Generator::Python && setup.is_random())
            .then(|| Self(PythonDice::new(setup.seed).into()))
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
