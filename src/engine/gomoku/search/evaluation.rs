//! The evaluation scores a position without searching, from the patterns on the board.
//!
//! It is a neural network with one small hidden layer. Each *unit* of that layer adds up a weight
//! for every pattern on the board, and the score is a weighted sum of the units. The threat map
//! keeps the units' sums up to date move by move, so little is left to do here. Such a network is
//! known as an efficiently updatable neural network, or NNUE.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *ply* is one move by one side.
//! - A *pattern* is what a mark on a free cell would make in all four directions.
//! - A *threat* is the most forcing thing that a pattern makes, from nothing at all up to a
//!   complete line.
//! - A row of weights has two *halves*: the first counts for the side to move, and the second for
//!   its opponent.
//! - The *map*, a `ThreatMap`, is a position that knows what a mark on each free cell would
//!   threaten.

use std::sync::LazyLock;

use super::weights::{
    MOVER_HALF, NETWORK_ROWS, SUM_ONE, UNIT_CEILING, UNITS, UnitInputs, WEIGHT_ONE, contest_row,
    inputs_from_rows, threat_row,
};
use crate::engine::SCORE_SCALE;
use crate::engine::gomoku::threats::ThreatMap;
use crate::engine::search::SLOWEST_WIN_SCORE;
use crate::game::Mark;

/// A unit passes on its sum, clamped between 0 and this.
const MAX_UNIT_SUM: i16 = (UNIT_CEILING * SUM_ONE) as i16;

/// Dividing the network's output by this turns it into a score.
const OUTPUT_PER_POINT: i32 = SUM_ONE * WEIGHT_ONE / SCORE_SCALE;

static EVALUATION_WEIGHTS: LazyLock<EvaluationWeights> = LazyLock::new(EvaluationWeights::load);

/// These are the network's weights in the form that the evaluation uses.
struct EvaluationWeights {
    /// This is what each row adds to the units.
    rows: Vec<UnitInputs>,
    /// The mover's half of this is what each unit starts from. The other half is not used.
    biases: UnitInputs,
    /// This is each unit's weight in the output.
    outputs: [i16; UNITS],
}

impl EvaluationWeights {
    fn load() -> Self {
        let last_row = NETWORK_ROWS.len() - 1;
        Self {
            rows: (0..last_row).map(|row| inputs_from_rows(&[row])).collect(),
            biases: inputs_from_rows(&[last_row]),
            outputs: std::array::from_fn(|unit| NETWORK_ROWS[last_row][UNITS + unit] as i16),
        }
    }
}

impl ThreatMap {
    /// Returns the network's score of the position, for the mover.
    pub fn evaluate(&self) -> i32 {
        let weights = &*EVALUATION_WEIGHTS;
        let mut sums = [0_i16; UNITS];
        add_inputs(&mut sums, &weights.biases, MOVER_HALF, 1);

        let sides_by_half = [self.turn(), self.turn().other()];
        for (half, side) in sides_by_half.into_iter().enumerate() {
            add_inputs(&mut sums, self.network_inputs(side), half, 1);
            for (threat_number, count) in self.threat_counts(side).into_iter().enumerate() {
                let inputs = &weights.rows[threat_row(threat_number)];
                add_inputs(&mut sums, inputs, half, once_if_any(count));
            }
            for row in self.contest_rows(side) {
                add_inputs(&mut sums, &weights.rows[row], half, 1);
            }
        }

        let units = sums.map(|sum| i32::from(sum.clamp(0, MAX_UNIT_SUM)));
        let weighted_units =
            units.iter().zip(weights.outputs).map(|(unit, weight)| unit * i32::from(weight));
        let output: i32 = weighted_units.sum();
        output / OUTPUT_PER_POINT
    }

    /// Returns the network's [`contest_row`] for each cell on which `side` could make an open three
    /// or a four.
    #[inline]
    pub fn contest_rows(&self, side: Mark) -> impl Iterator<Item = usize> {
        let forcing_cells = self.cells_making_threes(side) | self.cells_making_fours(side);
        forcing_cells.iter().map(move |cell| {
            let threat = self.appraisal(side, cell).threat;
            contest_row(threat, self.appraisal(side.other(), cell).strongest_shape)
        })
    }

    /// Returns the winner's score for a win that is complete so many `plies` from this position.
    pub const fn score_of_win_in(&self, plies: u16) -> i32 {
        let free_cells_at_the_end = self.free_count() as i32 - plies as i32;
        SLOWEST_WIN_SCORE + free_cells_at_the_end
    }
}

/// Adds one `half` of `inputs` to the units' `sums`, so many `times`.
#[inline]
fn add_inputs(sums: &mut [i16; UNITS], inputs: &UnitInputs, half: usize, times: i16) {
    for (sum, input) in sums.iter_mut().zip(&inputs[half * UNITS..]) {
        *sum = sum.wrapping_add(input * times);
    }
}

/// Returns 1 if `count` is above 0, and otherwise 0. For speed, the evaluation multiplies by this
/// in place of a branch.
#[inline]
fn once_if_any(count: u16) -> i16 {
    i16::from(count > 0)
}
