//! Fitting the evaluation's network to the chance of winning.

use crate::adam::{Sample, descend};
use tictactoe::engine::gomoku::search::weights::{CEILING, NETWORK, PAIR_ROWS, UNITS, rows_of};
use tictactoe::engine::gomoku::threats::Threat;
use tictactoe::engine::gomoku::threats::ThreatMap;

pub struct Valued {
    /// Half rows of the network, and how often each counts in this position.
    counts: Vec<(u16, u16)>,
    chance: f32,
}

impl Valued {
    pub fn new(map: &ThreatMap, chance: f64) -> Self {
        let mut counts = vec![0; 2 * NETWORK.len()];
        for (half, mark) in [map.turn(), map.turn().other()].into_iter().enumerate() {
            let cells = (map.free() - map.cells(mark, Threat::None)).iter();
            let pairs = cells.flat_map(|cell| rows_of(map.pattern(mark, cell)));
            let threats = (PAIR_ROWS..).zip(map.counts(mark)).filter(|&(_, count)| count > 0);
            pairs.chain(threats.map(|(row, _)| row)).for_each(|row| counts[2 * row + half] += 1);
        }
        let biases = counts.len() - 2;
        counts[biases] = 1;
        let counts = (0..).zip(counts).filter(|&(_, count)| count > 0).collect();
        Self { counts, chance: chance as f32 }
    }
}

impl Sample for Valued {
    const EPOCHS: usize = 20;

    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let (weights, gradient) =
            (weights.as_chunks::<UNITS>().0, gradient.as_chunks_mut::<UNITS>().0);
        let terms = self.counts.iter().map(|&(row, count)| (usize::from(row), f32::from(count)));
        let last = weights.len() - 1;
        let sums = terms.clone().fold([0.0; UNITS], |sums, (row, count)| {
            std::array::from_fn(|unit| sums[unit] + weights[row][unit] * count)
        });
        let units = sums.map(|sum| sum.clamp(0.0, CEILING as f32));
        let output: f32 = units.iter().zip(weights[last]).map(|(unit, weight)| unit * weight).sum();
        let error = 1.0 / (1.0 + (-output).exp()) - self.chance;

        let slopes: [f32; UNITS] = std::array::from_fn(|unit| {
            if units[unit] == sums[unit] { error * weights[last][unit] } else { 0.0 }
        });
        for (row, count) in terms {
            gradient[row] = std::array::from_fn(|unit| gradient[row][unit] + slopes[unit] * count);
        }
        gradient[last] = std::array::from_fn(|unit| gradient[last][unit] + error * units[unit]);
        error * error
    }
}

pub fn fit(weights: &mut [f32], samples: Vec<Valued>) {
    let mut squares = vec![(1.0_f64, 1.0); weights.len() / UNITS];
    for &(row, count) in samples.iter().flat_map(|sample| &sample.counts) {
        let (seen, sum) = &mut squares[usize::from(row)];
        (*seen, *sum) = (*seen + 1.0, *sum + f64::from(count).powi(2));
    }
    let paces = squares.into_iter().flat_map(|(seen, sum)| [(seen / sum).sqrt() as f32; UNITS]);
    descend(weights, &Vec::from_iter(paces), samples);
}
