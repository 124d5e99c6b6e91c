//! `expert` on boards too large to solve. Its budgets count positions, not seconds, so a seed
//! gives the same game on any machine.

mod alpha_beta;
mod map;
mod prover;
mod shape;
mod situation;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

pub use map::ThreatMap;
pub use situation::Situation;

use super::{Cancel, casual};
use crate::game::{Cell, Cells, Position};
use prover::Proof;

pub const DEEP_PROOF: u32 = 100_000;
pub const REVIEW_PROOF: u32 = 20_000;
pub const SHORT_PROOF: u32 = 2_000;
/// For five in a row or fewer. A longer line makes each position dearer, so it gets fewer.
const SEARCH_NODES: u32 = 250_000;

/// How many moves are weighed at the root.
const CANDIDATES: usize = 24;

/// The moves that `expert` likes best among `allowed`.
pub fn best_of(position: &Position, allowed: Cells, cancel: &Cancel) -> Cells {
    if position.rules().misere() {
        return least_harmful(position, allowed);
    }
    let mut search = Search::new(position, cancel);
    let urgent = match search.map.situation() {
        Situation::Wins { cells, .. } | Situation::Lost { cells, .. } => return cells,
        Situation::Block(cell) => return cell.into(),
        Situation::Defend { blocks, fours } => blocks | fours,
        Situation::Open if position.taken().is_empty() => {
            return allowed.best_by(|cell| Reverse(position.rules().off_centre(cell)));
        }
        Situation::Open => allowed,
    };
    match search.prove_win(DEEP_PROOF) {
        Some((cell, _)) => cell.into(),
        None => search.best_unrefuted((urgent & allowed).or_else(|| allowed)),
    }
}

/// For misère: keep out of its own lines, and leave the other side's in its way.
fn least_harmful(position: &Position, allowed: Cells) -> Cells {
    let (map, mover) = (ThreatMap::new(position), position.turn());
    let safe = (casual::safe(position) & allowed).or_else(|| allowed);
    safe.best_by(|cell| Reverse(2 * map.promise(mover, cell) + map.promise(mover.other(), cell)))
}

pub struct Search<'a> {
    map: ThreatMap,
    proofs: FxHashMap<u64, Proof>,
    /// The move that did best when a position was last searched.
    hash_moves: FxHashMap<u64, Cell>,
    /// The positions that the current step may still visit.
    budget: u32,
    cancel: &'a Cancel,
}

impl<'a> Search<'a> {
    /// For an unfinished position under ordinary rules.
    pub fn new(position: &Position, cancel: &'a Cancel) -> Self {
        let (proofs, hash_moves) = Default::default();
        Self { map: ThreatMap::new(position), proofs, hash_moves, budget: 0, cancel }
    }

    /// The best of `moves` that the other side has no proven win against.
    fn best_unrefuted(&mut self, moves: Cells) -> Cells {
        let mut doomed = Vec::new();
        let mut refuted = |search: &mut Self, cell, budget| {
            let proof = search.after(cell, |search| search.prove_win(budget));
            proof.inspect(|&(_, plies)| doomed.push((cell, plies))).is_some()
        };
        let mut candidates = self.ranked(moves, 2 * CANDIDATES);
        candidates = candidates
            .into_iter()
            .filter(|&cell| !refuted(self, cell, 2 * SHORT_PROOF))
            .take(CANDIDATES)
            .collect();
        let budget = SEARCH_NODES * 5 / self.map.rules().win().max(5) as u32;
        for attempt in 1..=4 {
            let best = match candidates[..] {
                [] => break,
                [only] => return only.into(),
                _ => self.alpha_beta(&candidates, budget / attempt),
            };
            let share = DEEP_PROOF / best.len() as u32;
            let sound = best.filter(|cell| !refuted(self, cell, share));
            if !sound.is_empty() {
                return sound;
            }
            candidates.retain(|&cell| !best.contains(cell));
        }
        let slowest_loss =
            doomed.iter().min_by_key(|&&(_, plies)| Reverse(plies)).map(|(cell, _)| cell);
        candidates.first().or(slowest_loss).copied().into_iter().collect()
    }

    /// Up to `most` of the cells, those that do most for either side first.
    fn ranked(&self, cells: Cells, most: usize) -> Vec<Cell> {
        let (map, mover) = (&self.map, self.map.turn());
        let appeal = |mark, cell| 2 * map.worth(mark, cell) + map.promise(mark, cell);
        let rank =
            |cell| (Reverse(3 * appeal(mover, cell) + 2 * appeal(mover.other(), cell)), cell);
        let mut ranked: Vec<_> = cells.iter().map(rank).collect();
        if most < ranked.len() {
            ranked.select_nth_unstable(most);
            ranked.truncate(most);
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, cell)| cell).collect()
    }

    /// Runs `visit` on the position after a move, at the cost of one position.
    fn after<T>(&mut self, cell: Cell, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.budget = self.budget.saturating_sub(1);
        self.map.play(cell);
        let result = visit(self);
        self.map.take_back();
        result
    }

    fn is_out_of_nodes(&self) -> bool {
        self.budget == 0 || self.cancel.is_cancelled()
    }
}

#[cfg(test)]
mod tests;
