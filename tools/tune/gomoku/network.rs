//! This module fits the evaluation's network to the chance of winning.
//!
//! It takes the weights as *half rows* of one weight for each unit. Each row of the file is two of
//! them: first the mover's, and then the opponent's. The last two are the biases and the output
//! weights.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - The *network* is the small neural network that scores a position. Each of its *units* adds up
//!   a weight for everything that it sees on the board.
//! - The *map*, a `ThreatMap`, is a position that knows what a mark on each free cell would
//!   threaten.
//! - A weight's *pace* scales the size of its steps while it is fitted.
//! - The *gradient* is how fast the error of the predictions grows with each weight.

use tictactoe::engine::gomoku::search::weights::{
    MOVER_HALF, NETWORK_ROWS, OPPONENT_HALF, UNIT_CEILING, UNITS, shape_pair_rows, threat_row,
};
use tictactoe::engine::gomoku::threats::{Threat, ThreatMap};

use crate::adam::{TrainingSample, fit_weights};
use crate::chances::predicted_chance;

/// A chance sample is a position, as the network sees it, with the mover's chance of winning.
pub struct ChanceSample {
    terms: Vec<HalfRowCount>,
    chance: f32,
}

/// This says how many times one half row is added to the units in a position.
#[derive(Clone, Copy)]
struct HalfRowCount {
    half_row: u16,
    count: u16,
}

impl ChanceSample {
    pub fn new(map: &ThreatMap, chance: f64) -> Self {
        let mut terms = Vec::new();
        for (half_row, count) in count_half_rows(map).into_iter().enumerate() {
            if count > 0 {
                terms.push(HalfRowCount { half_row: half_row as u16, count });
            }
        }
        Self { terms, chance: chance as f32 }
    }
}

/// Returns, for each half row, how many times it is added to the units in the position on `map`.
fn count_half_rows(map: &ThreatMap) -> Vec<u16> {
    let mut counts = vec![0; 2 * NETWORK_ROWS.len()];

    for (side, half) in [(map.turn(), MOVER_HALF), (map.turn().other(), OPPONENT_HALF)] {
        let cells_that_count = map.free() - map.cells_making(side, Threat::None);
        for cell in cells_that_count {
            for row in shape_pair_rows(map.pattern(side, cell)) {
                counts[2 * row + half] += 1;
            }
        }

        for (threat_number, cell_count) in map.threat_counts(side).into_iter().enumerate() {
            if cell_count > 0 {
                counts[2 * threat_row(threat_number) + half] += 1;
            }
        }

        for row in map.contest_rows(side) {
            counts[2 * row + half] += 1;
        }
    }

    let bias_half_row = counts.len() - 2;
    counts[bias_half_row] = 1;
    counts
}

impl TrainingSample for ChanceSample {
    const FIRST_STEP_SIZE: f32 = 0.003;

    fn add_to_gradient(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let (weights, _) = weights.as_chunks::<UNITS>();
        let (gradient, _) = gradient.as_chunks_mut::<UNITS>();
        let output_half_row = weights.len() - 1;
        let output_weights = weights[output_half_row];

        // This runs the network as the engine does, but in fractions.
        let mut sums = [0.0; UNITS];
        for term in &self.terms {
            add_multiple(&mut sums, &weights[usize::from(term.half_row)], f32::from(term.count));
        }
        let units = sums.map(|sum| sum.clamp(0.0, UNIT_CEILING as f32));
        let output: f32 =
            units.iter().zip(output_weights).map(|(unit, weight)| unit * weight).sum();
        let error = predicted_chance(output) - self.chance;

        // This passes the error back to each weight, in proportion to its effect on the output.
        let slopes: [f32; UNITS] = std::array::from_fn(|unit| {
            let was_clamped = units[unit] != sums[unit];
            if was_clamped { 0.0 } else { error * output_weights[unit] }
        });
        for term in &self.terms {
            add_multiple(&mut gradient[usize::from(term.half_row)], &slopes, f32::from(term.count));
        }
        add_multiple(&mut gradient[output_half_row], &units, error);

        error * error
    }
}

/// Adds `terms` times `factor` to `totals`, unit by unit.
fn add_multiple(totals: &mut [f32; UNITS], terms: &[f32; UNITS], factor: f32) {
    for (total, term) in totals.iter_mut().zip(terms) {
        *total += term * factor;
    }
}

pub fn fit(weights: &mut [f32], samples: Vec<ChanceSample>, epochs: usize) {
    let paces = paces_for(&samples, weights.len() / UNITS);
    fit_weights(weights, &paces, samples, epochs);
}

/// Returns a pace for each weight. A half row moves more slowly the more times it usually counts in
/// a position: its pace is 1 over the root mean square of its counts.
fn paces_for(samples: &[ChanceSample], half_row_count: usize) -> Vec<f32> {
    // Both start at 1, so that a half row that no sample uses gets a pace of 1.
    let mut samples_using = vec![1.0_f64; half_row_count];
    let mut sums_of_squares = vec![1.0_f64; half_row_count];
    for term in samples.iter().flat_map(|sample| &sample.terms) {
        let half_row = usize::from(term.half_row);
        samples_using[half_row] += 1.0;
        sums_of_squares[half_row] += f64::from(term.count).powi(2);
    }

    let mut paces = Vec::new();
    for half_row in 0..half_row_count {
        let pace = (samples_using[half_row] / sums_of_squares[half_row]).sqrt() as f32;
        paces.extend([pace; UNITS]);
    }
    paces
}
