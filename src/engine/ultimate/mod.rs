//! The engine for ultimate: an alpha-beta `search` over a small `network`, an exact `prover`, and
//! `casual` play by rules of thumb.

mod casual;
pub mod network;
mod node;
mod prover;
mod search;

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Budget, Cancel, Engine, Level, Limit, Prover, Rated, Transpositions};
use crate::game::{Cells, Position, Rules};
use network::NETWORK;

pub use node::Node;
pub use search::Search;

/// The positions that `expert` searches for a move.
const NODES: u64 = 1_000_000;
/// A position here costs a small part of one in five in a row, for which callers' budgets are set.
const NODES_PER_UNIT: u64 = 6;
/// In the first moves, scores this close count as equal, so that games differ by more than symmetry.
const OPENING_MARGIN: i32 = 15;
const OPENING_MARKS: usize = 6;
const CLOCK_TABLE_BYTES: usize = 12 << 20;

#[derive(Default)]
pub(super) struct Ultimate {
    /// Kept between moves against the clock.
    table: Option<Transpositions>,
}

impl Engine for Ultimate {
    fn prover<'a>(&self, position: &Position, cancel: &'a Cancel) -> Box<dyn Prover + 'a> {
        Box::new(prover::EndgameProver::new(position, cancel))
    }

    fn rate(&self, position: &Position, allowed: Cells, count: usize, mut budget: Budget) -> Rated {
        budget.refill(budget.left() * NODES_PER_UNIT);
        rate(position, allowed, count, budget)
    }

    fn casual_moves(&self, level: Level, position: &Position, cancel: &Cancel) -> Cells {
        casual::choices(level, position, cancel)
    }

    fn searched_moves(&mut self, position: &Position, limit: Limit) -> Cells {
        let moves = position.without_twins(position.legal_moves());
        let best = match limit {
            _ if moves.len() == 1 => return position.with_twins(moves),
            Limit::Fixed(cancel) => {
                let count = if position.taken().len() < OPENING_MARKS { 2 } else { 1 };
                rate(position, moves, count, Budget::new(NODES, cancel))
            }
            Limit::Clock(time, bytes) => {
                let (cancel, size) = (
                    Cancel::after(time),
                    bytes.min(CLOCK_TABLE_BYTES) / Transpositions::BYTES_EACH,
                );
                let table = self.table.get_or_insert_with(|| Transpositions::new(size));
                vec![
                    Search::new(&NETWORK, table, Budget::new(u64::MAX, &cancel))
                        .best(position, moves),
                ]
            }
        };
        let equals = best.iter().filter(|(_, score)| *score >= best[0].1 - OPENING_MARGIN);
        position.with_twins(equals.map(|&(cell, _)| cell).collect())
    }

    fn style(&self, level: Level, _: Rules) -> &'static str {
        match level {
            Level::Easy => "Never looks where it sends you",
            Level::Medium => "Sometimes forgets where it sends you",
            Level::Hard => "Looks a move or two ahead",
            _ => "Looks many moves ahead",
        }
    }
}

/// Each of the best moves gets an equal share of the budget.
fn rate(position: &Position, mut allowed: Cells, count: usize, mut budget: Budget) -> Rated {
    let count = count.min(allowed.len());
    let mut table = Transpositions::new(budget.left() as usize / 4);
    budget.refill(budget.left() / count.max(1) as u64);
    let next = |_| {
        let best = Search::new(&NETWORK, &mut table, budget.clone()).best(position, allowed);
        allowed.remove(best.0);
        best
    };
    (0..count).map(next).sorted_by_key(|&(_, score)| Reverse(score)).collect()
}

#[cfg(test)]
mod tests;
