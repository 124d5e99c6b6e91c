//! The results of a match: who beat whom, and how sure that is.

use std::collections::HashSet;
use std::hash::BuildHasher;

use itertools::Itertools;

use super::Encounter;
use super::ratings::ratings;
use crate::game::{Mark, Outcome};
use crate::play::interval;

/// Different games are told apart up to this many, which bounds the memory. Later ones count as repeats.
const MOST_DISTINCT: usize = 2_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct EntrantTally {
    pub wins: u64,
    pub draws: u64,
    /// Forfeits included.
    pub losses: u64,
    pub forfeits: u64,
    /// How many of the games differ in their players or their moves.
    pub distinct: u64,
    /// How many are evidence. A bot may play one game over and over, but a level's games have their own dice.
    pub counted: u64,
}

pub struct Crosstable {
    /// Each entry's results against each other.
    against: Vec<Vec<EntrantTally>>,
    seen: HashSet<u64>,
}

impl Crosstable {
    pub fn new(entries: usize) -> Self {
        Self {
            against: vec![vec![EntrantTally::default(); entries]; entries],
            seen: HashSet::new(),
        }
    }

    /// If both sides forfeited, both lose.
    pub fn record(&mut self, Encounter { entries, game, faults, has_bot, .. }: &Encounter) {
        let key = (
            entries[Mark::X],
            entries[Mark::O],
            game.moves().iter().map(|cell| cell.index()).collect_vec(),
        );
        let is_new =
            self.seen.len() < MOST_DISTINCT && self.seen.insert(self.seen.hasher().hash_one(key));
        for mark in Mark::BOTH {
            let tally = &mut self.against[entries[mark]][entries[mark.other()]];
            match game.outcome() {
                Some(Outcome::Draw) => tally.draws += 1,
                Some(outcome) if outcome.winner() == Some(mark) => tally.wins += 1,
                _ => tally.losses += 1,
            }
            tally.forfeits += u64::from(faults[mark].is_some());
            tally.distinct += u64::from(is_new);
            tally.counted += u64::from(is_new || !has_bot);
        }
    }

    pub fn against(&self, entry: usize, other: usize) -> EntrantTally {
        self.against[entry][other]
    }

    pub fn total(&self, entry: usize) -> EntrantTally {
        let sum = |field: fn(&EntrantTally) -> u64| self.against[entry].iter().map(field).sum();
        EntrantTally {
            wins: sum(|s| s.wins),
            draws: sum(|s| s.draws),
            losses: sum(|s| s.losses),
            forfeits: sum(|s| s.forfeits),
            distinct: sum(|s| s.distinct),
            counted: sum(|s| s.counted),
        }
    }

    pub fn ratings(&self) -> Vec<f64> {
        let points = |row: &Vec<EntrantTally>| row.iter().map(|tally| tally.points()).collect();
        ratings(&self.against.iter().map(points).collect_vec())
    }
}

impl EntrantTally {
    pub const fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, and its 95% interval.
    pub fn score(self) -> [f64; 3] {
        let games = self.games().max(1) as f64;
        let share = self.points() / games;
        let (low, high) = interval(share, self.draws as f64 / games, self.counted);
        [share, low, high]
    }

    /// The same as an Elo difference, which is infinite for a clean sweep.
    pub fn elo(self) -> [f64; 3] {
        self.score().map(|share| 400.0 * (share / (1.0 - share)).log10())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_narrow_the_interval_and_repeats_widen_it() {
        let elo = |wins, draws, losses, counted| {
            EntrantTally { wins, draws, losses, counted, ..Default::default() }
                .elo()
                .map(f64::round)
        };
        assert_eq!(elo(15, 80, 5, 100), [35.0, 4.0, 66.0]);
        assert_eq!(elo(0, 100, 0, 100), [0.0, -10.0, 10.0]);
        let [difference, low, _] = elo(50, 50, 0, 2);
        assert!(difference == 191.0 && low < 0.0);
    }
}
