//! This module fits the move priorities to the moves that the search chose.
//!
//! It treats e to the power of a move's priority as the odds that the move is the best. Dividing by
//! the total over all candidates, which is known as a softmax, gives each its chance. The weights
//! are fitted so that the search's move gets as high a chance as possible.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A move's *priority* is higher the likelier the move is to be the best, and decides which is
//!   tried first.
//! - A *pattern* is what a mark on a free cell would make in all four directions.
//! - A *shape* is what a mark on a free cell would make along one row, column or diagonal, such as
//!   three in a row.
//! - The *gradient* is how fast the error of the predictions grows with each weight.

use tictactoe::engine::gomoku::search::weights::{
    MOVER_HALF, OPPONENT_HALF, offset_row, shape_pair_rows,
};
use tictactoe::engine::gomoku::threats::ThreatMap;
use tictactoe::game::{BySide, Cell, Cells, Mark};

use crate::adam::{TrainingSample, fit_weights};

/// For each side, a move's priority adds up six rows for pairs of shapes and one row for an offset.
const ROWS_PER_SIDE: usize = 7;

/// A best-move sample holds the candidate moves of one position. The search's move comes first.
pub struct BestMoveSample {
    candidates: Vec<CandidateRows>,
}

/// These are the rows of weights that add up to one move's priority. They are kept as bytes,
/// because there are millions of them.
struct CandidateRows {
    for_mover: [u8; ROWS_PER_SIDE],
    for_opponent: [u8; ROWS_PER_SIDE],
}

impl BestMoveSample {
    pub fn new(
        map: &ThreatMap,
        moves: Cells,
        best: Cell,
        last_moves: BySide<Option<Cell>>,
    ) -> Self {
        let mut candidates = Vec::with_capacity(moves.len());
        candidates.push(CandidateRows::new(map, best, last_moves));
        for cell in moves - Cells::from(best) {
            candidates.push(CandidateRows::new(map, cell, last_moves));
        }
        Self { candidates }
    }
}

impl CandidateRows {
    fn new(map: &ThreatMap, cell: Cell, last_moves: BySide<Option<Cell>>) -> Self {
        let mover = map.turn();
        let opponent = mover.other();
        Self {
            for_mover: rows_for_side(map, cell, mover, last_moves[mover]),
            for_opponent: rows_for_side(map, cell, opponent, last_moves[opponent]),
        }
    }

    /// Returns where this move's weights lie in the list of all weights, in which a row has two.
    fn weight_indices(&self) -> impl Iterator<Item = usize> {
        let for_mover = self.for_mover.map(|row| 2 * usize::from(row) + MOVER_HALF);
        let for_opponent = self.for_opponent.map(|row| 2 * usize::from(row) + OPPONENT_HALF);
        for_mover.into_iter().chain(for_opponent)
    }

    fn priority(&self, weights: &[f32]) -> f32 {
        self.weight_indices().map(|index| weights[index]).sum()
    }
}

/// Returns the rows for the pattern that `side` would make on `cell`, and for how far `cell` is
/// from that side's `last_move`. With no last move, the offset is zero.
fn rows_for_side(
    map: &ThreatMap,
    cell: Cell,
    side: Mark,
    last_move: Option<Cell>,
) -> [u8; ROWS_PER_SIDE] {
    let (column, row) = map.rules().column_and_row(cell);
    let (last_column, last_row) = map.rules().column_and_row(last_move.unwrap_or(cell));
    let offset = offset_row(column.abs_diff(last_column), row.abs_diff(last_row));

    let [a, b, c, d, e, f] = shape_pair_rows(map.pattern(side, cell));
    [a, b, c, d, e, f, offset].map(|weight_row| weight_row as u8)
}

impl TrainingSample for BestMoveSample {
    const EPOCHS: usize = 8;

    fn add_to_gradient(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let odds: Vec<f32> =
            self.candidates.iter().map(|candidate| candidate.priority(weights).exp()).collect();
        let total_odds: f32 = odds.iter().sum();

        for (rank, candidate) in self.candidates.iter().enumerate() {
            let predicted_chance = odds[rank] / total_odds;
            let true_chance = if rank == 0 { 1.0 } else { 0.0 };
            for index in candidate.weight_indices() {
                gradient[index] += predicted_chance - true_chance;
            }
        }

        // The loss is minus the logarithm of the chance that was predicted for the search's move.
        (total_odds / odds[0]).ln()
    }
}

pub fn fit(weights: &mut [f32], samples: Vec<BestMoveSample>) {
    let paces = vec![1.0; weights.len()];
    fit_weights(weights, &paces, samples);
}
