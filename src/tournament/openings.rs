//! The moves with which each pair of games in a match begins.
//!
//! An *opening* is made of *given moves*: first moves that were set before play began, so that
//! neither player chose them. A game's *dice* are its seeded random numbers, and a *roll* is one of
//! them.

use itertools::Itertools;

use crate::dice::Dice;
use crate::game::{Cell, Game, Mark, Position};

/// Adding random moves can run into a dead end, and is then tried again. The number of further tries is
/// this divided by the board's cells, since a try costs more on a larger board.
const RETRY_BUDGET_IN_CELLS: usize = 2000;

/// The source of a match's openings. Each is a given game, followed by some random moves.
pub struct Openings {
    /// The unfinished games that are taken in turn. There is at least one.
    pub given: Vec<Game>,
    /// How many random moves are added to a given game.
    pub random_moves: usize,
    pub seed: u64,
}

impl Openings {
    /// Returns the opening for the pair of games with this index, counted from 0. Returns `None` if no
    /// random moves were found that leave neither side a win at hand.
    pub fn for_pair_of_games(&self, pair: u64) -> Option<Game> {
        let given_index = pair % self.given.len() as u64;
        let given = &self.given[given_index as usize];
        // These dice are numbered from the top, to stay clear of the games' own dice.
        let mut dice = Dice::new(self.seed, u64::MAX - pair);

        let tries = 1 + RETRY_BUDGET_IN_CELLS / given.rules().cell_count();
        for _ in 0..tries {
            if let Some(game) = self.try_adding_random_moves(given, &mut dice) {
                let move_count = game.moves().len();
                return Some(game.with_opening(move_count));
            }
        }
        None
    }

    fn try_adding_random_moves(&self, given: &Game, dice: &mut Dice) -> Option<Game> {
        let mut game = given.clone();
        for _ in 0..self.random_moves {
            let cell = random_quiet_move(game.position(), dice)?;
            game.play(cell).ok()?;
        }
        Some(game)
    }
}

/// Returns a random move that leads to a quiet position, or `None` if no move does.
fn random_quiet_move(position: &Position, dice: &mut Dice) -> Option<Cell> {
    let mut moves = position.legal_moves().iter().collect_vec();
    dice.shuffle(&mut moves);
    moves.into_iter().find(|&cell| is_quiet(&position.after(cell)))
}

/// Returns whether the game goes on, and neither side could complete a line with one move.
fn is_quiet(position: &Position) -> bool {
    position.outcome().is_none()
        && position.completing_cells(Mark::X).is_empty()
        && position.completing_cells(Mark::O).is_empty()
}
