//! This module fits ultimate's network to the search's scores and to how the games went on, and
//! then rewrites `network.txt`.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - The *network* is the small neural network that scores a position. Each of its *units* adds up
//!   a weight for everything that it sees on the board.
//! - A *mirror image* of a position is the same position rotated or reflected.
//! - A weight's *pace* scales the size of its steps while it is fitted.
//! - A position's *target* is the chance of winning that the network should learn for it. With
//!   *hindsight*, it also reflects how the game went on.
//! - The *gradient* is how fast the error of the predictions grows with each weight.

pub mod self_play;

use std::sync::LazyLock;

use itertools::Itertools;
use tictactoe::engine::ultimate::UltimateNode;
use tictactoe::engine::ultimate::features::{
    FIRST_OUTPUT_ROW, ROW_COUNT, active_rows, mirrored_row, rule_index,
};
use tictactoe::engine::ultimate::network::{IMAGES, UNITS, WEIGHT_ONE, WEIGHT_ROWS};
use tictactoe::engine::win_chance;
use tictactoe::game::{Cell, Mark, Position, Rules, Spot};

use crate::adam::{TrainingSample, fit_weights};
use crate::chances::{predicted_chance, targets_with_hindsight};
use crate::games::PlayedGame;
use crate::weights::{to_fractions, to_whole_rows};

const NETWORK_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/ultimate/network.txt");

/// The weights that feed the units move at this pace, where the output weights move at 1.
const UNIT_WEIGHT_PACE: f32 = 0.25;

/// For each row of weights, this holds the row that stands for it in each mirror image.
static MIRRORED_ROWS: LazyLock<Vec<[usize; IMAGES]>> = LazyLock::new(|| {
    let in_every_image = |row| std::array::from_fn(|image| mirrored_row(row, image));
    (0..ROW_COUNT).map(in_every_image).collect()
});

/// A sample is a position with the chance of winning that the mover has in it.
#[derive(Clone, Copy)]
struct UltimateSample {
    node: UltimateNode,
    chance: f64,
}

/// Fits the network to the `games` in so many `epochs`, starting from its present weights.
pub fn fit_network(games: &[PlayedGame], epochs: usize) -> std::io::Result<()> {
    let samples = games.iter().flat_map(samples_of).collect();

    let mut paces = Vec::new();
    for row in 0..ROW_COUNT {
        let pace = if row < FIRST_OUTPUT_ROW { UNIT_WEIGHT_PACE } else { 1.0 };
        paces.extend([pace; UNITS]);
    }

    let mut weights = to_fractions(&WEIGHT_ROWS, WEIGHT_ONE);
    fit_weights(&mut weights, &paces, samples, epochs);
    write_rows(&to_whole_rows(&weights, WEIGHT_ONE))
}

fn write_rows(rows: &[[i32; UNITS]]) -> std::io::Result<()> {
    let mut text = String::new();
    for row in rows {
        text += &row.iter().join(" ");
        text.push('\n');
    }
    std::fs::write(NETWORK_FILE, text)
}

/// Returns a sample for each position of `game`, and for the position after each detour.
fn samples_of(game: &PlayedGame) -> Vec<UltimateSample> {
    let empty_board = Position::new(Rules::ultimate(game.most_boards), Mark::X);
    let mut node = UltimateNode::of(&game.first_position(empty_board));
    let spot_of = |cell| Spot::from_cell(Cell::new(cell));
    let mut samples = Vec::new();

    for (turn, target) in game.turns.iter().zip(targets_with_hindsight(game)) {
        if let Some(chance) = target {
            samples.push(UltimateSample { node, chance });
        }
        if let Some(detour) = turn.detour {
            let chance = win_chance(detour.reply_score);
            samples.push(UltimateSample { node: node.after(spot_of(detour.cell)), chance });
        }
        node = node.after(spot_of(turn.cell));
    }

    // The search never evaluates a position with a win at hand, so the network need not learn it.
    samples.retain(|sample| !sample.node.mover_can_win_at_once());
    samples
}

impl TrainingSample for UltimateSample {
    const FIRST_STEP_SIZE: f32 = 0.005;

    fn add_to_gradient(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let (weights, _) = weights.as_chunks::<UNITS>();
        let (gradient, _) = gradient.as_chunks_mut::<UNITS>();
        let rows: Vec<[usize; IMAGES]> =
            active_rows(&self.node).map(|row| MIRRORED_ROWS[row]).collect();
        let output_row = FIRST_OUTPUT_ROW + rule_index(&self.node);
        let output_weights = weights[output_row];

        // This runs the network as the engine does, but in fractions.
        let sums_by_image: [[f32; UNITS]; IMAGES] =
            std::array::from_fn(|image| clamped_sums(weights, &rows, image));
        let units: [f32; UNITS] = std::array::from_fn(|unit| {
            let squares = sums_by_image.iter().map(|sums| sums[unit].powi(2));
            squares.sum::<f32>() / IMAGES as f32
        });
        let output: f32 =
            units.iter().zip(output_weights).map(|(unit, weight)| unit * weight).sum();
        let error = predicted_chance(output) - self.chance as f32;

        // This passes the error back to each weight, in proportion to its effect on the output.
        for (image, sums) in sums_by_image.iter().enumerate() {
            let slopes: [f32; UNITS] = std::array::from_fn(|unit| {
                // A unit squares its sum, and the slope of a square is twice the sum.
                let slope = 2.0 * sums[unit] * error * output_weights[unit] / IMAGES as f32;
                let is_saturated = sums[unit] >= 1.0;
                if is_saturated { 0.0 } else { slope }
            });
            for row_by_image in &rows {
                add_to_row(&mut gradient[row_by_image[image]], &slopes);
            }
        }
        add_to_row(&mut gradient[output_row], &units.map(|unit| error * unit));

        error * error
    }
}

/// Returns each unit's sum of the `rows` in one mirror `image`, clamped between 0 and 1.
fn clamped_sums(weights: &[[f32; UNITS]], rows: &[[usize; IMAGES]], image: usize) -> [f32; UNITS] {
    let mut sums = [0.0; UNITS];
    for row_by_image in rows {
        add_to_row(&mut sums, &weights[row_by_image[image]]);
    }
    sums.map(|sum| sum.clamp(0.0, 1.0))
}

fn add_to_row(row: &mut [f32; UNITS], terms: &[f32; UNITS]) {
    for (number, term) in row.iter_mut().zip(terms) {
        *number += term;
    }
}
