//! How each pair of games in a match begins.

use itertools::Itertools;

use crate::dice::Dice;
use crate::game::{Game, Mark, Position};

/// How many random lines are tried for one opening.
const TRIES: usize = 2000;

pub struct Openings {
    /// Unfinished games, at least one. They are taken in turn.
    pub given: Vec<Game>,
    /// How many random moves are added.
    pub random_moves: usize,
    pub seed: u64,
}

impl Openings {
    /// The start of this pair of games, from 0. There is none if no random moves were found that leave
    /// neither side a win at hand.
    pub fn get(&self, pair: u64) -> Option<Game> {
        let given = &self.given[(pair % self.given.len() as u64) as usize];
        // Counted from the top, to stay clear of the games' own dice.
        let mut dice = Dice::new(self.seed, u64::MAX - pair);
        let mut extend = |mut game: Game| {
            let is_calm = |next: Position| {
                next.outcome().is_none()
                    && Mark::BOTH.iter().all(|&mark| next.completing(mark).is_empty())
            };
            let mut moves = game.position().legal_moves().iter().collect_vec();
            dice.shuffle(&mut moves);
            let cell = moves.into_iter().find(|&cell| is_calm(game.position().after(cell)))?;
            game.play(cell).ok().map(|()| game)
        };
        let tries = 1 + TRIES / given.rules().cell_count();
        (0..tries)
            .find_map(|_| (0..self.random_moves).try_fold(given.clone(), |game, _| extend(game)))
            .map(|game| game.with_opening(usize::MAX))
    }
}
