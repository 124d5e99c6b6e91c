//! Alpha-beta over the likeliest moves, for positions where nothing can be proven.

use std::cmp::Reverse;

use super::{Search, Situation};
use crate::game::{Cell, Cells};

const WON: i32 = 1_000_000;
const DEEPEST: i32 = 40;
/// Depth is counted in half plies, so that answering a threat can cost less than a free move.
const PLY: i32 = 2;

/// In the opening, scores this close count as equal, so that games differ by more than symmetry.
const OPENING_MARGIN: i32 = 24;
const OPENING_MARKS: usize = 5;

impl Search<'_> {
    /// The `candidates` that score best in the deepest search that the budget completes.
    pub(super) fn alpha_beta(&mut self, candidates: &[Cell], budget: u32) -> Cells {
        self.budget = budget;
        let marks = self.map.rules().cell_count() - self.map.free().len();
        let margin = if marks < OPENING_MARKS { OPENING_MARGIN } else { 0 };
        let mut scored: Vec<_> = candidates.iter().map(|&cell| (cell, 0)).collect();
        let mut best = Cells::from(candidates[0]);
        for depth in (PLY..DEEPEST).step_by(PLY as usize) {
            let mut highest = -WON;
            for (rank, (cell, score)) in scored.iter_mut().enumerate() {
                // The window reaches below the best, so that an equal move is seen to be equal.
                *score = self.try_move(*cell, rank, depth, (highest - margin - 1, WON));
                if self.is_out_of_nodes() {
                    return best;
                }
                highest = highest.max(*score);
            }
            let is_equal = |score| score >= highest - margin;
            best = scored
                .iter()
                .filter(|&&(_, score)| is_equal(score))
                .map(|&(cell, _)| cell)
                .collect();
            scored.sort_by_key(|&(_, score)| Reverse(is_equal(score).then_some(score)));
            if highest.abs() > WON / 2 {
                break;
            }
        }
        best
    }

    /// Later moves are expected to be worse, so each gets a cheap test of that first.
    fn try_move(&mut self, cell: Cell, rank: usize, depth: i32, (alpha, beta): (i32, i32)) -> i32 {
        self.after(cell, |search| {
            if rank > 0 {
                let reduction = if rank >= 3 && depth >= 2 * PLY { PLY } else { 0 };
                let score = -search.score(depth - reduction, (-alpha - 1, -alpha));
                if score <= alpha || (reduction == 0 && score >= beta) {
                    return score;
                }
            }
            -search.score(depth, (-beta, -alpha))
        })
    }

    fn score(&mut self, depth: i32, (mut alpha, beta): (i32, i32)) -> i32 {
        // The more cells are left, the sooner the win.
        let won = |search: &Self, plies: u16| {
            WON - 500 + search.map.free().len() as i32 - i32::from(plies)
        };
        let (moves, cost) = match self.map.situation() {
            Situation::Wins { plies, .. } => return won(self, plies),
            Situation::Lost { plies, .. } => return -won(self, plies),
            Situation::Block(cell) => (cell.into(), 0),
            Situation::Defend { blocks, fours } if depth > -2 * PLY => {
                (if depth > 0 { blocks | fours } else { blocks.or_else(|| fours) }, 1)
            }
            Situation::Open if depth > 0 && !self.map.free().is_empty() => (self.map.free(), PLY),
            _ if self.has_vcf() => return won(self, 20),
            _ => return self.evaluate(),
        };
        let mut moves = self.ranked(moves, (6 + depth.max(0) as usize).min(14));
        let hash_move = self.hash_moves.get(&self.map.hash());
        if let Some(index) = moves.iter().position(|cell| Some(cell) == hash_move) {
            moves[..=index].rotate_right(1);
        }
        let mut best = (-WON, moves[0]);
        for (rank, cell) in moves.into_iter().enumerate() {
            let score = self.try_move(cell, rank, depth - cost, (alpha, beta));
            if score > best.0 {
                best = (score, cell);
            }
            alpha = alpha.max(score);
            if alpha >= beta || self.is_out_of_nodes() {
                break;
            }
        }
        self.hash_moves.insert(self.map.hash(), best.1);
        best.0
    }

    fn evaluate(&self) -> i32 {
        let mover = self.map.turn();
        self.map.total_worth(mover) - self.map.total_worth(mover.other()) + 100
    }
}
