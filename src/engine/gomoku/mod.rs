//! This is the engine for games in which a line wins, of which gomoku, or five in a row, is the
//! best known. `threats` says what is certain, and explains words such as "four" and "open three".
//! `search` estimates the rest.
//!
//! These words are used here:
//!
//! - A *prover* looks for forced wins where the solver cannot. What it finds is certain, but it
//!   often finds nothing.
//! - The *oracle* says what is proven about a position, by asking the solver or a prover.
//! - The *casual* levels are `easy`, `medium` and `hard`.
//! - A *transposition table* remembers the positions that a search has met.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.

mod casual;
mod expert;
pub mod search;
#[cfg(test)]
mod tests;
pub mod threats;

use std::time::Duration;

use itertools::Itertools;

use super::{
    Budget, Cancel, CasualLevel, Engine, Level, Oracle, Prover, ScoredMove, SearchLimit,
    TranspositionTable,
};
use crate::game::{Cells, Position, Rules};
use threats::{FORK_WIN_PLIES, Situation, ThreatMap, ThreatProver};

/// `expert` searches this many nodes for a move in five in a row.
const EXPERT_NODES: u64 = 200_000;

/// Against the clock, the table has room for this many positions for each millisecond of a move.
const TABLE_ENTRIES_PER_MILLISECOND: usize = 4_000;

/// Against the clock, the table never takes more than this, however much is allowed.
const MAX_CLOCK_TABLE_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct GomokuEngine {
    clock_table: Option<ClockTable>,
}

/// This transposition table is kept from one move to the next when playing against the clock.
struct ClockTable {
    /// The table was made for this many positions.
    capacity: usize,
    table: TranspositionTable,
}

impl Engine for GomokuEngine {
    fn prover<'a>(&self, position: &Position, cancel: &'a Cancel) -> Box<dyn Prover + 'a> {
        Box::new(ThreatProver::new(position, cancel))
    }

    fn best_scored_moves(
        &self,
        position: &Position,
        allowed: Cells,
        count: usize,
        budget: Budget,
    ) -> Vec<ScoredMove> {
        expert::best_scored_moves(position, allowed, count, budget)
    }

    fn casual_moves(&self, level: CasualLevel, position: &Position, cancel: &Cancel) -> Cells {
        casual::choices(level, position, cancel)
    }

    fn proven_moves(&self, position: &Position, oracle: &mut Oracle) -> Cells {
        match ThreatMap::new(position).situation() {
            Situation::Wins { cells, plies } if plies <= FORK_WIN_PLIES => cells,
            Situation::Lost { cells, .. } => cells,
            Situation::MustBlock(cell) => Cells::from(cell),
            _ => fastest_proven_wins(oracle),
        }
    }

    fn searched_moves(&mut self, position: &Position, limit: SearchLimit) -> Cells {
        match limit {
            SearchLimit::FixedNodes { cancel } => {
                let nodes = expert::scale_nodes_for_line_length(EXPERT_NODES, position.rules());
                let mut table = TranspositionTable::new(nodes as usize);
                expert::choices(position, &mut table, Budget::new(nodes, cancel))
            }
            SearchLimit::Clock { time, max_table_bytes } => {
                let cancel = Cancel::after(time);
                let table = self.table_for_clock(time, max_table_bytes);
                expert::choices(position, table, Budget::unlimited(&cancel))
            }
        }
    }

    fn describe_level(&self, level: Level, rules: Rules) -> &'static str {
        let is_roomy = rules.is_roomy();
        match level {
            Level::Easy if is_roomy => "Often overlooks a threat",
            Level::Easy => "Takes a win, but never blocks",
            Level::Medium if is_roomy => "Blocks a four, but can miss a three",
            Level::Medium => "Wins or blocks, but can be forked",
            Level::Hard if is_roomy => "Looks a move or two ahead",
            Level::Hard => "Makes forks, but can be trapped",
            _ => "Looks many moves ahead",
        }
    }
}

impl GomokuEngine {
    /// Returns the table that was kept from the last move. If there is none, or it takes more than
    /// `max_bytes`, it makes one to suit the `time` for a move.
    fn table_for_clock(&mut self, time: Duration, max_bytes: usize) -> &mut TranspositionTable {
        let max_capacity =
            max_bytes.min(MAX_CLOCK_TABLE_BYTES) / TranspositionTable::BYTES_PER_ENTRY;
        let is_too_large =
            self.clock_table.as_ref().is_some_and(|kept| kept.capacity > max_capacity);
        if is_too_large {
            self.clock_table = None;
        }

        let kept = self.clock_table.get_or_insert_with(|| {
            // The time is rounded up, so that even the shortest gets some room.
            let milliseconds = 1 + time.as_millis() as usize;
            let wanted_capacity = TABLE_ENTRIES_PER_MILLISECOND.saturating_mul(milliseconds);
            let capacity = wanted_capacity.min(max_capacity);
            ClockTable { capacity, table: TranspositionTable::new(capacity) }
        });
        &mut kept.table
    }
}

/// Returns the moves that begin the fastest wins that `oracle` can prove, or no cells if it proves
/// none.
fn fastest_proven_wins(oracle: &mut Oracle) -> Cells {
    let fastest = oracle.winning_moves().into_iter().max_set_by_key(|&(_, value)| value);
    fastest.into_iter().map(|(cell, _)| cell).collect()
}
