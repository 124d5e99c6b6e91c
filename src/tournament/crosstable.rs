//! The results of a match: who beat whom, and how sure that is.
//!
//! An "entry" is a player's index in the match's list of players. One player can be entered twice.

use std::collections::HashSet;
use std::hash::BuildHasher;

use itertools::Itertools;

use super::MatchGame;
use super::ratings::{ELO_PER_FACTOR_OF_TEN, fit_ratings};
use crate::game::{Mark, Outcome};
use crate::play::confidence_interval;

/// Different games are told apart up to this many, which bounds the memory. Later ones count as repeats.
const MAX_DISTINCT_GAMES: usize = 2_000_000;

/// Each entry's results against each other entry.
pub struct Crosstable {
    /// `tallies[entry][opponent]` has the results of `entry`.
    tallies: Vec<Vec<EntrantTally>>,
    /// A hash of the players and the moves of each distinct game.
    game_hashes: HashSet<u64>,
}

impl Crosstable {
    pub fn new(entry_count: usize) -> Self {
        let empty_row = vec![EntrantTally::default(); entry_count];
        Self { tallies: vec![empty_row; entry_count], game_hashes: HashSet::new() }
    }

    /// Adds a game to the results of both of its players. If both of them forfeited, both lose.
    pub fn record(&mut self, encounter: &MatchGame) {
        let is_distinct = self.remember_if_distinct(encounter);
        for side in Mark::BOTH {
            let entry = encounter.entrant_indices[side];
            let opponent = encounter.entrant_indices[side.other()];
            let tally = &mut self.tallies[entry][opponent];

            match encounter.game.outcome() {
                Some(Outcome::Draw) => tally.draws += 1,
                Some(outcome) if outcome.winner() == Some(side) => tally.wins += 1,
                _ => tally.losses += 1,
            }
            if encounter.faults[side].is_some() {
                tally.forfeits += 1;
            }
            if is_distinct {
                tally.distinct += 1;
            }
            if is_distinct || !encounter.has_bot {
                tally.counted += 1;
            }
        }
    }

    /// Returns whether a game differs from every earlier one in its players or its moves, and if so
    /// remembers it.
    fn remember_if_distinct(&mut self, encounter: &MatchGame) -> bool {
        if self.game_hashes.len() >= MAX_DISTINCT_GAMES {
            return false;
        }
        let moves = encounter.game.moves().iter().map(|cell| cell.index()).collect_vec();
        let hash = self.game_hashes.hasher().hash_one((encounter.entrant_indices, moves));
        self.game_hashes.insert(hash)
    }

    /// Returns an entry's results against one opponent.
    pub fn against(&self, entry: usize, opponent: usize) -> EntrantTally {
        self.tallies[entry][opponent]
    }

    /// Returns an entry's results against all its opponents together.
    pub fn total(&self, entry: usize) -> EntrantTally {
        let mut total = EntrantTally::default();
        for tally in &self.tallies[entry] {
            total.wins += tally.wins;
            total.draws += tally.draws;
            total.losses += tally.losses;
            total.forfeits += tally.forfeits;
            total.distinct += tally.distinct;
            total.counted += tally.counted;
        }
        total
    }

    /// Returns each entry's Elo rating, fitted to all the games. The ratings have a mean of 0.
    pub fn ratings(&self) -> Vec<f64> {
        let mut points = Vec::new();
        for row in &self.tallies {
            points.push(row.iter().map(|tally| tally.points()).collect_vec());
        }
        fit_ratings(&points)
    }
}

/// One entry's results, against one opponent or against all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct EntrantTally {
    pub wins: u64,
    pub draws: u64,
    /// How many games the entry lost, including those that it forfeited.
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

    /// Returns the entry's share of the points, followed by the low and the high end of its 95% interval.
    pub fn score(self) -> [f64; 3] {
        // Counting no games as one avoids a division by zero.
        let games = self.games().max(1) as f64;
        let share_of_points = self.points() / games;
        let share_of_draws = self.draws as f64 / games;
        let (low, high) = confidence_interval(share_of_points, share_of_draws, self.counted);
        [share_of_points, low, high]
    }

    /// Returns the three numbers of [`Self::score`] as Elo differences from the opponent.
    pub fn elo(self) -> [f64; 3] {
        self.score().map(elo_difference)
    }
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

    fn rounded_elo(tally: EntrantTally) -> [f64; 3] {
        tally.elo().map(f64::round)
    }

    #[test]
    fn draws_narrow_the_interval_and_repeats_widen_it() {
        let none = EntrantTally::default();

        let mostly_drawn = EntrantTally { wins: 15, draws: 80, losses: 5, counted: 100, ..none };
        assert_eq!(rounded_elo(mostly_drawn), [35.0, 4.0, 66.0]);

        let all_drawn = EntrantTally { draws: 100, counted: 100, ..none };
        assert_eq!(rounded_elo(all_drawn), [0.0, -10.0, 10.0]);

        let two_games_repeated = EntrantTally { wins: 50, draws: 50, counted: 2, ..none };
        let [difference, low, _high] = rounded_elo(two_games_repeated);
        assert_eq!(difference, 191.0);
        assert!(low < 0.0);
    }
}
