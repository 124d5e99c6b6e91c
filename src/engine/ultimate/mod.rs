//! This is the engine for ultimate tic-tac-toe. `search` is an alpha-beta search that scores
//! positions with a small `network`. `prover` finds exact values near the end of a game, and
//! `casual` plays by rules of thumb.
//!
//! Here a *board* is one of the nine small boards, and a *place* is a cell within one. The place of
//! a move *sends* the opponent to the board of the same number. If that board is won or full, the
//! opponent has a *free move* and may play in any open board.
//!
//! These words are used here:
//!
//! - A *transposition table* remembers the positions that a search has met.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.
//! - Two moves are *mirror images* if a rotation or reflection that leaves the position unchanged
//!   takes one to the other.

mod casual;
pub mod features;
pub mod network;
mod node;
mod prover;
mod search;
#[cfg(test)]
mod tests;

pub use node::UltimateNode;
pub use search::UltimateSearch;

use std::cmp::Reverse;
use std::time::Duration;

use super::search::moves_near_the_best;
use super::{
    Budget, Cancel, CasualLevel, Engine, Level, Prover, ScoredMove, SearchLimit, TranspositionTable,
};
use crate::game::{Cells, Position, Rules};
use network::NETWORK;
use prover::EndgameProver;

/// `expert` searches this many nodes for a move.
const EXPERT_NODES: u64 = 880_000;

/// Callers set their budgets for five in a row. A node of ultimate is much cheaper, so it gets this
/// many for each of theirs.
const NODES_PER_GOMOKU_NODE: u64 = 5;

/// A search with a budget of nodes gets a table with one entry for this many of them.
const NODES_PER_TABLE_ENTRY: usize = 4;

/// The opening lasts until this many marks have been played.
const OPENING_MARKS: usize = 6;

/// In the opening, a second move counts as equally good if its score is this close to the best. So
/// games differ by more than symmetry.
const OPENING_MARGIN: i32 = 15;

/// Against the clock, the table never takes more than this, however much is allowed.
const MAX_CLOCK_TABLE_BYTES: usize = 12 << 20;

#[derive(Default)]
pub(super) struct UltimateEngine {
    /// This table is kept from one move to the next when playing against the clock.
    clock_table: Option<TranspositionTable>,
}

impl Engine for UltimateEngine {
    fn prover<'a>(&self, position: &Position, cancel: &'a Cancel) -> Box<dyn Prover + 'a> {
        Box::new(EndgameProver::new(position, cancel))
    }

    fn best_scored_moves(
        &self,
        position: &Position,
        allowed: Cells,
        count: usize,
        mut budget: Budget,
    ) -> Vec<ScoredMove> {
        budget.set_nodes_left(budget.nodes_left() * NODES_PER_GOMOKU_NODE);
        best_moves(position, allowed, count, budget)
    }

    fn casual_moves(&self, level: CasualLevel, position: &Position, cancel: &Cancel) -> Cells {
        casual::choices(level, position, cancel)
    }

    fn searched_moves(&mut self, position: &Position, limit: SearchLimit) -> Cells {
        // Of moves that are mirror images of each other, only one is searched.
        let moves = position.without_mirror_images(position.legal_moves());
        if moves.len() == 1 {
            return position.with_mirror_images(moves);
        }

        let chosen = match limit {
            SearchLimit::FixedNodes { cancel } => search_fixed_nodes(position, moves, cancel),
            SearchLimit::Clock { time, max_table_bytes } => {
                self.search_against_clock(position, moves, time, max_table_bytes)
            }
        };
        position.with_mirror_images(chosen)
    }

    fn describe_level(&self, level: Level, _rules: Rules) -> &'static str {
        match level {
            Level::Easy => "Never looks where it sends you",
            Level::Medium => "Sometimes forgets where it sends you",
            Level::Hard => "Looks a move or two ahead",
            _ => "Looks many moves ahead",
        }
    }
}

impl UltimateEngine {
    /// Returns the one of the `moves` that is best after searching for `time`.
    fn search_against_clock(
        &mut self,
        position: &Position,
        moves: Cells,
        time: Duration,
        max_table_bytes: usize,
    ) -> Cells {
        let cancel = Cancel::after(time);
        let table_bytes = max_table_bytes.min(MAX_CLOCK_TABLE_BYTES);
        let capacity = table_bytes / TranspositionTable::BYTES_PER_ENTRY;
        let table = self.clock_table.get_or_insert_with(|| TranspositionTable::new(capacity));

        let search = UltimateSearch::new(&NETWORK, table, Budget::unlimited(&cancel));
        Cells::from(search.best_move(position, moves).cell)
    }
}

/// Returns the best of the `moves` after searching `expert`'s number of nodes. In the opening it
/// also returns the second best, if that is nearly as good.
fn search_fixed_nodes(position: &Position, moves: Cells, cancel: &Cancel) -> Cells {
    let is_opening = position.taken().len() < OPENING_MARKS;
    let count = if is_opening { 2 } else { 1 };
    let best_moves = best_moves(position, moves, count, Budget::new(EXPERT_NODES, cancel));
    moves_near_the_best(&best_moves, OPENING_MARGIN)
}

/// Returns the best `count` of the `allowed` moves with their scores, best first. It searches for
/// the best move, then for the best of the rest and so on, each time with an equal share of the
/// `budget`.
fn best_moves(
    position: &Position,
    allowed: Cells,
    count: usize,
    mut budget: Budget,
) -> Vec<ScoredMove> {
    let count = count.min(allowed.len());
    let total_nodes = budget.nodes_left();
    let mut table = TranspositionTable::new(total_nodes as usize / NODES_PER_TABLE_ENTRY);
    budget.set_nodes_left(total_nodes / count.max(1) as u64);

    let mut remaining = allowed;
    let mut found = Vec::new();
    for _ in 0..count {
        let search = UltimateSearch::new(&NETWORK, &mut table, budget.clone());
        let best = search.best_move(position, remaining);
        remaining.remove(best.cell);
        found.push(best);
    }

    found.sort_by_key(|scored| Reverse(scored.score));
    found
}
