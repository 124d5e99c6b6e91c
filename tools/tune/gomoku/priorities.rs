//! Fitting the priorities, by a softmax over the candidates, to the moves that the search chose.

use crate::adam::{Sample, descend};
use tictactoe::engine::gomoku::search::weights::{offset_row, rows_of};
use tictactoe::engine::gomoku::threats::ThreatMap;
use tictactoe::game::{BySide, Cell, Cells};

/// Each candidate's rows, for the side to move and for the other. The best move comes first.
pub struct Choice(Vec<[[u8; 7]; 2]>);

impl Choice {
    pub fn new(map: &ThreatMap, moves: Cells, best: Cell, last: BySide<Option<Cell>>) -> Self {
        let rows = |cell| {
            [map.turn(), map.turn().other()].map(|mark| {
                let from = map.rules().column_and_row(last[mark].unwrap_or(cell));
                let to = map.rules().column_and_row(cell);
                let offset = offset_row(from.0.abs_diff(to.0), from.1.abs_diff(to.1));
                let [a, b, c, d, e, f] = rows_of(map.pattern(mark, cell));
                [a, b, c, d, e, f, offset].map(|row| row as u8)
            })
        };
        Self([best].into_iter().chain((moves - best.into()).iter()).map(rows).collect())
    }
}

impl Sample for Choice {
    const EPOCHS: usize = 8;

    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let indices = |rows: &[[u8; 7]; 2]| {
            [0, 1].map(|side| rows[side].map(|row| 2 * usize::from(row) + side))
        };
        let logit = |rows| indices(rows).as_flattened().iter().map(|&at| weights[at]).sum::<f32>();
        let odds = Vec::from_iter(self.0.iter().map(|rows| logit(rows).exp()));
        let total: f32 = odds.iter().sum();
        for (place, (rows, odds)) in self.0.iter().zip(&odds).enumerate() {
            let error = odds / total - f32::from(place == 0);
            indices(rows).as_flattened().iter().for_each(|&at| gradient[at] += error);
        }
        (total / odds[0]).ln()
    }
}

pub fn fit(weights: &mut [f32], samples: Vec<Choice>) {
    descend(weights, &vec![1.0; weights.len()], samples);
}
