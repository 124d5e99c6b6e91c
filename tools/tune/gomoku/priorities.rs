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

use tictactoe::engine::gomoku::search::Pressure;
use tictactoe::engine::gomoku::search::weights::{
    MOVER_HALF, OPPONENT_HALF, both_shapes_row, corner_row, last_move_row, pattern_ordering_rows,
    shape_pair_rows,
};
use tictactoe::engine::gomoku::threats::ThreatMap;
use tictactoe::game::Cell;

use super::self_play::moves_worth_trying;
use crate::adam::{TrainingSample, fit_weights};

/// A function of this type adds to a list where the weights of one move lie among all weights.
pub type ListWeights = fn(&ThreatMap, Cell, &mut Vec<u16>);

/// A best-move sample holds the candidate moves of one position. The search's move comes first.
pub struct BestMoveSample {
    /// This lists the weights that add up to each candidate's priority, one candidate after another.
    weight_indices: Vec<u16>,
    weights_per_candidate: usize,
}

impl BestMoveSample {
    pub fn new(map: &ThreatMap, best: Cell, list_weights: ListWeights) -> Self {
        let mut weight_indices = Vec::new();
        list_weights(map, best, &mut weight_indices);
        let weights_per_candidate = weight_indices.len();

        for cell in moves_worth_trying(map) {
            if cell != best {
                list_weights(map, cell, &mut weight_indices);
            }
        }
        weight_indices.shrink_to_fit();
        Self { weight_indices, weights_per_candidate }
    }

    fn candidates(&self) -> impl Iterator<Item = &[u16]> {
        self.weight_indices.chunks(self.weights_per_candidate)
    }
}

/// Lists the weights of `priorities.txt`, which has two in a row, for a move on `cell`.
pub fn list_priority_weights(map: &ThreatMap, cell: Cell, indices: &mut Vec<u16>) {
    for (side, half) in [(map.turn(), MOVER_HALF), (map.turn().other(), OPPONENT_HALF)] {
        for row in shape_pair_rows(map.pattern(side, cell)) {
            indices.push((2 * row + half) as u16);
        }
    }
}

/// Lists the weights of `ordering.txt`, which has one in a row for each pressure, for a move on
/// `cell`.
pub fn list_ordering_weights(map: &ThreatMap, cell: Cell, indices: &mut Vec<u16>) {
    let rules = map.rules();
    let mover = map.turn();
    let opponent = mover.other();
    let last_moves = map.last_moves();
    let pressure = map.pressure() as usize;
    let index_in = |row: usize| (row * Pressure::COUNT + pressure) as u16;

    let (column, row) = rules.column_and_row(cell);
    for (side, half, last_move) in [
        (mover, MOVER_HALF, last_moves.by_mover),
        (opponent, OPPONENT_HALF, last_moves.by_opponent),
    ] {
        indices.extend(pattern_ordering_rows(map.pattern(side, cell), half).map(index_in));

        // With no last move, the offset is zero.
        let (last_column, last_row) = rules.column_and_row(last_move.unwrap_or(cell));
        let offset_row = last_move_row(column.abs_diff(last_column), row.abs_diff(last_row), half);
        indices.push(index_in(offset_row));
    }

    let strongest_shape = |side| map.appraisal(side, cell).strongest_shape;
    indices.push(index_in(both_shapes_row(strongest_shape(mover), strongest_shape(opponent))));
    indices.push(index_in(corner_row(rules, cell)));
}

fn priority_of(candidate: &[u16], weights: &[f32]) -> f32 {
    candidate.iter().map(|&index| weights[usize::from(index)]).sum()
}

impl TrainingSample for BestMoveSample {
    const FIRST_STEP_SIZE: f32 = 0.012;

    fn add_to_gradient(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let odds: Vec<f32> =
            self.candidates().map(|candidate| priority_of(candidate, weights).exp()).collect();
        let total_odds: f32 = odds.iter().sum();

        for (rank, candidate) in self.candidates().enumerate() {
            let predicted_chance = odds[rank] / total_odds;
            let true_chance = if rank == 0 { 1.0 } else { 0.0 };
            for &index in candidate {
                gradient[usize::from(index)] += predicted_chance - true_chance;
            }
        }

        // The loss is minus the logarithm of the chance that was predicted for the search's move.
        (total_odds / odds[0]).ln()
    }
}

pub fn fit(weights: &mut [f32], samples: Vec<BestMoveSample>, epochs: usize) {
    let paces = vec![1.0; weights.len()];
    fit_weights(weights, &paces, samples, epochs);
}
