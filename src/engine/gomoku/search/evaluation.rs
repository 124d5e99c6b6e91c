//! The static evaluation: what the patterns on the board promise the side to move.
//!
//! It is an efficiently updatable neural network (NNUE) with one small hidden layer. The map keeps
//! the sums that its patterns add to each unit, so only the output is left to work out here.

use std::sync::LazyLock;

use super::weights::{CEILING, Inputs, NETWORK, PAIR_ROWS, SUM_ONE, UNITS, WEIGHT_ONE, inputs_of};
use crate::engine::gomoku::threats::{Threat, ThreatMap};
use crate::engine::value::{DECISIVE, SCALE};

struct Layer {
    threats: [Inputs; Threat::COUNT],
    biases: Inputs,
    outputs: [i16; UNITS],
}

static LAYER: LazyLock<Layer> = LazyLock::new(|| {
    let last = NETWORK.len() - 1;
    Layer {
        threats: std::array::from_fn(|threat| inputs_of(&[PAIR_ROWS + threat])),
        biases: inputs_of(&[last]),
        outputs: std::array::from_fn(|unit| NETWORK[last][UNITS + unit] as i16),
    }
});

impl ThreatMap {
    pub fn evaluate(&self) -> i32 {
        let (layer, mut sums) = (&*LAYER, [0_i16; UNITS]);
        let mut add = |inputs: &Inputs, half: usize, times: i16| {
            for (sum, input) in sums.iter_mut().zip(&inputs[half * UNITS..]) {
                *sum = sum.wrapping_add(input * times);
            }
        };
        add(&layer.biases, 0, 1);
        for (half, mark) in [self.turn(), self.turn().other()].into_iter().enumerate() {
            add(self.inputs(mark), half, 1);
            for (inputs, count) in layer.threats.iter().zip(self.counts(mark)) {
                add(inputs, half, (count > 0).into());
            }
        }
        let units = sums.map(|sum| i32::from(sum.clamp(0, (CEILING * SUM_ONE) as i16)));
        let output: i32 =
            units.iter().zip(layer.outputs).map(|(unit, weight)| unit * i32::from(weight)).sum();
        output / (SUM_ONE * WEIGHT_ONE / SCALE)
    }

    /// The score of a win in so many plies. The more cells are left, the sooner it came.
    pub const fn win_in(&self, plies: u16) -> i32 {
        DECISIVE + 100 + self.free_count() as i32 - plies as i32
    }
}
