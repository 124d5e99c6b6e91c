//! The results of a match: who beat whom, and how sure that is.
//!
//! An *entrant* is one player in the match's list, and is known by its index there. One player can
//! be entered twice.
//!
//! A bot *forfeits*, and so loses, when it fails to give a legal move in time. A *level* is one of
//! the built-in computer players, from `random` to `expert`.

use std::collections::HashSet;
use std::hash::BuildHasher;

use itertools::Itertools;

use super::MatchGame;
use super::ratings::{ELO_PER_FACTOR_OF_TEN, fit_ratings};
use crate::game::{Mark, Outcome};
use crate::play::confidence_interval;

/// Different games are told apart up to this many, which bounds the memory. Later ones count as repeats.
const MAX_DISTINCT_GAMES: usize = 2_000_000;

/// Each entrant's results against each other entrant.
pub struct Crosstable {
    /// `tallies[entrant][opponent]` has the results of `entrant`.
    tallies: Vec<Vec<EntrantTally>>,
    /// A hash of the players and the moves of each distinct game.
    game_hashes: HashSet<u64>,
}

impl Crosstable {
    pub fn new(entrant_count: usize) -> Self {
        let empty_row = vec![EntrantTally::default(); entrant_count];
        Self { tallies: vec![empty_row; entrant_count], game_hashes: HashSet::new() }
    }

    /// Adds a game to the results of both of its players. If both of them forfeited, both lose.
    pub fn record(&mut self, match_game: &MatchGame) {
        let is_distinct = self.remember_if_distinct(match_game);
        for side in Mark::BOTH {
            let entrant = match_game.entrant_indices[side];
            let opponent = match_game.entrant_indices[side.other()];
            let tally = &mut self.tallies[entrant][opponent];

            match match_game.game.outcome() {
                Some(Outcome::Draw) => tally.draws += 1,
                Some(outcome) if outcome.winner() == Some(side) => tally.wins += 1,
                _ => tally.losses += 1,
            }
            if match_game.faults[side].is_some() {
                tally.forfeits += 1;
            }
            if is_distinct {
                tally.distinct += 1;
            }
            if is_distinct || !match_game.has_bot {
                tally.counted += 1;
            }
        }
    }

    /// Returns whether a game differs from every earlier one in its players or its moves, and if so
    /// remembers it.
    fn remember_if_distinct(&mut self, match_game: &MatchGame) -> bool {
        if self.game_hashes.len() >= MAX_DISTINCT_GAMES {
            return false;
        }
        let moves = match_game.game.moves().iter().map(|cell| cell.index()).collect_vec();
        let hash = self.game_hashes.hasher().hash_one((match_game.entrant_indices, moves));
        self.game_hashes.insert(hash)
    }

    /// Returns an entrant's results against one opponent.
    pub fn against(&self, entrant: usize, opponent: usize) -> EntrantTally {
        self.tallies[entrant][opponent]
    }

    /// Returns an entrant's results against all its opponents together.
    pub fn total(&self, entrant: usize) -> EntrantTally {
        let mut total = EntrantTally::default();
        for tally in &self.tallies[entrant] {
            total.wins += tally.wins;
            total.draws += tally.draws;
            total.losses += tally.losses;
            total.forfeits += tally.forfeits;
            total.distinct += tally.distinct;
            total.counted += tally.counted;
        }
        total
    }

    /// Returns each entrant's Elo rating, fitted to all the games. The ratings have a mean of 0.
    pub fn ratings(&self) -> Vec<f64> {
        let mut points = Vec::new();
        for row in &self.tallies {
            points.push(row.iter().map(|tally| tally.points()).collect_vec());
        }
        fit_ratings(&points)
    }
}

/// One entrant's results, against one opponent or against all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct EntrantTally {
    pub wins: u64,
    pub draws: u64,
    /// How many games the entrant lost, including those that it forfeited.
    pub losses: u64,
    pub forfeits: u64,
    /// How many of the games differ in their players or their moves.
    pub distinct: u64,
    /// How many of the games are evidence of strength. A bot may play one game over and over, so only its
    /// distinct games count. Every game between two levels counts, since each has its own dice.
    pub counted: u64,
}

impl EntrantTally {
    pub const fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Returns the entrant's share of the points, from 0 to 1.
    pub fn score(self) -> Estimate {
        // Counting no games as one avoids a division by zero.
        let games = self.games().max(1) as f64;
        let share_of_points = self.points() / games;
        let share_of_draws = self.draws as f64 / games;
        let (low, high) = confidence_interval(share_of_points, share_of_draws, self.counted);
        Estimate { value: share_of_points, low, high }
    }

    /// Returns the entrant's [`Self::score`] as an Elo difference from the opponent.
    pub fn elo(self) -> Estimate {
        let score = self.score();
        Estimate {
            value: elo_difference(score.value),
            low: elo_difference(score.low),
            high: elo_difference(score.high),
        }
    }
}

/// A number that was measured on some games, with the ends of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Returns the difference in rating at which a player is expected to take this share of the points. It is
/// infinite for all of the points, or none.
fn elo_difference(share_of_points: f64) -> f64 {
    let odds = share_of_points / (1.0 - share_of_points);
    ELO_PER_FACTOR_OF_TEN * odds.log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded_elo(tally: EntrantTally) -> Estimate {
        let elo = tally.elo();
        Estimate { value: elo.value.round(), low: elo.low.round(), high: elo.high.round() }
    }

    #[test]
    fn draws_narrow_the_interval_and_repeats_widen_it() {
        let none = EntrantTally::default();

        let mostly_drawn = EntrantTally { wins: 15, draws: 80, losses: 5, counted: 100, ..none };
        assert_eq!(rounded_elo(mostly_drawn), Estimate { value: 35.0, low: 4.0, high: 66.0 });

        let all_drawn = EntrantTally { draws: 100, counted: 100, ..none };
        assert_eq!(rounded_elo(all_drawn), Estimate { value: 0.0, low: -10.0, high: 10.0 });

        let two_games_repeated = EntrantTally { wins: 50, draws: 50, counted: 2, ..none };
        let difference = rounded_elo(two_games_repeated);
        assert_eq!(difference.value, 191.0);
        assert!(difference.low < 0.0);
    }
}
