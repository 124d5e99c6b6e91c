//! This module tunes ultimate's network. Each generation plays games with the latest weights, under
//! both rules for a tie. It fits the weights to the search's scores and to how the games went on,
//! and then rewrites `network.txt`.
//!
//! These words are used here:
//!
//! - A *generation* is one pass of playing games with the present weights and then refitting them.
//! - The *mover* is the side whose turn it is.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.
//! - The *network* is the small neural network that scores a position. Each of its *units* adds up
//!   a weight for everything that it sees on the board.
//! - A *mirror image* of a position is the same position rotated or reflected.
//! - A weight's *pace* scales the size of its steps while it is fitted.
//! - A position's *target* is the chance of winning that the network should learn for it. With
//!   *hindsight*, it also reflects how the game went on.
//! - The *gradient* is how fast the error of the predictions grows with each weight.

use std::collections::VecDeque;
use std::sync::LazyLock;

use itertools::Itertools;
use tictactoe::dice::Dice;
use tictactoe::engine::ultimate::features::{
    FIRST_OUTPUT_ROW, ROW_COUNT, active_rows, mirrored_row, rule_index,
};
use tictactoe::engine::ultimate::network::{
    IMAGES, UNITS, UltimateNetwork, WEIGHT_ONE, WEIGHT_ROWS,
};
use tictactoe::engine::ultimate::{UltimateNode, UltimateSearch};
use tictactoe::engine::{Budget, Cancel, DECISIVE_SCORE, TranspositionTable, win_chance};
use tictactoe::game::{Mark, Position, Rules};

use crate::adam::{TrainingSample, fit_weights};
use crate::chances::{predicted_chance, target_with_hindsight};
use crate::weights::{seed_from_weights, to_fractions, to_whole_rows};

const NETWORK_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/ultimate/network.txt");

/// A generation learns from the games of this many generations, including its own.
const GENERATIONS_KEPT: usize = 4;

/// A game begins with up to this many random moves.
const MAX_RANDOM_MOVES: usize = 14;

/// The weights that feed the units move at this pace, where the output weights move at 1.
const UNIT_WEIGHT_PACE: f32 = 0.25;

/// A random first weight is one of this many whole numbers, from [`LOWEST_RANDOM_WEIGHT`] up.
const RANDOM_WEIGHT_CHOICES: usize = 800;
const LOWEST_RANDOM_WEIGHT: i32 = -380;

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

/// Runs so many `generations` of so many `games`, in which each move is searched for so many
/// `nodes`.
pub fn tune(games: u64, nodes: u64, generations: u64) -> anyhow::Result<()> {
    let mut rows = WEIGHT_ROWS.clone();
    let mut samples_by_generation = VecDeque::new();

    for _ in 0..generations {
        let seed = seed_from_weights(&rows);
        // Weights that are all 0 would stay so.
        let are_all_zero = seed == 0;
        if are_all_zero {
            randomize(&mut rows, Dice::new(seed, 0));
        }

        let network = UltimateNetwork::new(&rows);
        samples_by_generation.truncate(GENERATIONS_KEPT - 1);
        let mut new_samples = Vec::new();
        for game_number in 1..=games {
            let searched_positions = play_game(&network, Dice::new(seed, game_number), nodes);
            new_samples.extend(samples_with_hindsight(searched_positions));
        }
        samples_by_generation.push_front(new_samples);

        let samples = samples_by_generation.iter().flatten().copied().collect();
        rows = fit_rows(&rows, samples);
        write_rows(&rows)?;
    }
    Ok(())
}

fn randomize(rows: &mut [[i32; UNITS]], mut dice: Dice) {
    for weight in rows.as_flattened_mut() {
        *weight = LOWEST_RANDOM_WEIGHT + dice.roll().below(RANDOM_WEIGHT_CHOICES) as i32;
    }
}

/// Returns the weights that result from fitting `rows` to the `samples`.
fn fit_rows(rows: &[[i32; UNITS]], samples: Vec<UltimateSample>) -> Vec<[i32; UNITS]> {
    let mut paces = Vec::new();
    for row in 0..ROW_COUNT {
        let pace = if row < FIRST_OUTPUT_ROW { UNIT_WEIGHT_PACE } else { 1.0 };
        paces.extend([pace; UNITS]);
    }

    let mut weights = to_fractions(rows, WEIGHT_ONE);
    fit_weights(&mut weights, &paces, samples);
    to_whole_rows(&weights, WEIGHT_ONE)
}

fn write_rows(rows: &[[i32; UNITS]]) -> std::io::Result<()> {
    let mut text = String::new();
    for row in rows {
        text += &row.iter().join(" ");
        text.push('\n');
    }
    std::fs::write(NETWORK_FILE, text)
}

/// Plays one game from a random opening. Returns its positions in order, each with the chance that
/// the search gave it.
fn play_game(network: &UltimateNetwork, mut dice: Dice, nodes: u64) -> Vec<UltimateSample> {
    let mut position = random_opening(&mut dice);
    // One table serves the whole game, and has room for the nodes of two moves.
    let mut table = TranspositionTable::new(2 * nodes as usize);
    let cancel = Cancel::default();
    let mut searched_positions = Vec::new();

    while position.outcome().is_none() {
        let search = UltimateSearch::new(network, &mut table, Budget::new(nodes, &cancel));
        let best = search.best_move(&position, position.legal_moves());
        let node = UltimateNode::of(&position);
        searched_positions.push(UltimateSample { node, chance: win_chance(best.score) });

        let is_decided = best.score.abs() > DECISIVE_SCORE;
        if is_decided && position.completing_cells(position.turn()).contains(best.cell) {
            break;
        }
        position.play(best.cell);
    }
    searched_positions
}

/// Returns a position after a few random moves, under either rule for a tie.
fn random_opening(dice: &mut Dice) -> Position {
    let most_boards = dice.roll().below(2) == 0;
    let mut position = Position::new(Rules::ultimate(most_boards), Mark::X);

    let move_count = 1 + dice.roll().below(MAX_RANDOM_MOVES);
    for _ in 0..move_count {
        position.play(dice.roll().pick(position.legal_moves()));
    }
    position
}

/// Turns the positions of one game into samples, whose chances also reflect how the game went on.
fn samples_with_hindsight(searched_positions: Vec<UltimateSample>) -> Vec<UltimateSample> {
    let mut samples = Vec::new();
    let mut next_target = None;

    for searched in searched_positions.into_iter().rev() {
        let target = target_with_hindsight(searched.chance, next_target);
        // In the position before this one, the other side is to move.
        next_target = Some(1.0 - target);

        // The search never evaluates a position with a win at hand, so the network need not learn
        // it.
        if !searched.node.mover_can_win_at_once() {
            samples.push(UltimateSample { node: searched.node, chance: target });
        }
    }
    samples
}

impl TrainingSample for UltimateSample {
    const EPOCHS: usize = 4;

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
