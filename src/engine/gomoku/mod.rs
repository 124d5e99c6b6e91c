//! The engine for boards on which a line wins. `threats` says what is certain, and `search` estimates.

mod casual;
mod expert;
pub mod search;
pub mod threats;

use itertools::Itertools;

use super::{Budget, Cancel, Engine, Level, Limit, Oracle, Prover, Rated, Transpositions};
use crate::game::{Cells, Position, Rules};
use threats::{Situation, ThreatMap, ThreatProver};

/// The positions that `expert` searches for a move.
const NODES: u64 = 200_000;
/// Against the clock, the table has room for this many positions for each millisecond of a move.
const POSITIONS_PER_MS: usize = 4_000;
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Gomoku {
    /// Kept between moves against the clock, with the size that it was made for.
    table: Option<(usize, Transpositions)>,
}

impl Engine for Gomoku {
    fn prover<'a>(&self, position: &Position, cancel: &'a Cancel) -> Box<dyn Prover + 'a> {
        Box::new(ThreatProver::new(position, cancel))
    }

    fn rate(&self, position: &Position, allowed: Cells, count: usize, budget: Budget) -> Rated {
        expert::rate(position, allowed, count, budget)
    }

    fn casual_moves(&self, level: Level, position: &Position, cancel: &Cancel) -> Cells {
        casual::choices(level, position, cancel)
    }

    fn certain_moves(&self, position: &Position, oracle: &mut Oracle) -> Cells {
        match ThreatMap::new(position).situation() {
            Situation::Wins { cells, plies: ..=3 } | Situation::Lost { cells, .. } => cells,
            Situation::Block(cell) => cell.into(),
            _ => {
                let fastest = oracle.wins().into_iter().max_set_by_key(|&(_, value)| value);
                fastest.into_iter().map(|(cell, _)| cell).collect()
            }
        }
    }

    fn searched_moves(&mut self, position: &Position, limit: Limit) -> Cells {
        match limit {
            Limit::Fixed(cancel) => {
                let nodes = expert::afforded(position, NODES);
                let mut table = Transpositions::new(nodes as usize);
                expert::searched(position, &mut table, Budget::new(nodes, cancel))
            }
            Limit::Clock(time, bytes) => {
                let (cancel, most) =
                    (Cancel::after(time), bytes.min(MOST_BYTES) / Transpositions::BYTES_EACH);
                let size = most.min(POSITIONS_PER_MS.saturating_mul(1 + time.as_millis() as usize));
                self.table.take_if(|(size, _)| *size > most);
                let (_, table) =
                    self.table.get_or_insert_with(|| (size, Transpositions::new(size)));
                expert::searched(position, table, Budget::new(u64::MAX, &cancel))
            }
        }
    }

    fn style(&self, level: Level, rules: Rules) -> &'static str {
        match (level, rules.is_roomy()) {
            (Level::Easy, true) => "Often overlooks a threat",
            (Level::Easy, false) => "Takes a win, but never blocks",
            (Level::Medium, true) => "Blocks a four, but can miss a three",
            (Level::Medium, false) => "Wins or blocks, but can be forked",
            (Level::Hard, true) => "Looks a move or two ahead",
            (Level::Hard, false) => "Makes forks, but can be trapped",
            _ => "Looks many moves ahead",
        }
    }
}

#[cfg(test)]
mod tests;
