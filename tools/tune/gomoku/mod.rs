//! This module fits the three files of weights for five in a row, and rewrites them. Each fit starts
//! from the present weights.
//!
//! These words are used here:
//!
//! - An *epoch* is one pass over all the samples.
//! - A *shape* is what a mark on a free cell would make along one row, column or diagonal, such as
//!   three in a row.
//! - A move's *priority* is higher the likelier the move is to be the best, and decides which is
//!   tried first.

mod network;
mod priorities;
mod samples;
pub mod self_play;

use itertools::Itertools;
use strum::VariantArray;
use tictactoe::engine::SCORE_SCALE;
use tictactoe::engine::gomoku::search::Pressure;
use tictactoe::engine::gomoku::search::weights::{
    MAX_OFFSET, NETWORK_ROWS, ORDERING_ROWS, PRIORITY_PARTS, PRIORITY_ROWS, UNITS, WEIGHT_ONE,
};
use tictactoe::engine::gomoku::threats::{LaneShape, Threat};

use crate::games::PlayedGame;
use crate::weights::{to_fractions, to_whole_rows};
use priorities::{list_ordering_weights, list_priority_weights};
use samples::{best_move_samples, chance_samples};

const WEIGHTS_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/gomoku/search");

/// In `priorities.txt` and `ordering.txt`, this number stands for a weight of 1.
const PRIORITY_ONE: i32 = SCORE_SCALE * PRIORITY_PARTS;

/// In each file, the name of a row is padded to this width.
const ROW_NAME_WIDTH: usize = 23;

/// Fits the evaluation's network to the search's scores, and to how the `games` went on.
pub fn fit_network(games: &[PlayedGame], epochs: usize) -> std::io::Result<()> {
    let mut weights = to_fractions(&NETWORK_ROWS, WEIGHT_ONE);
    network::fit(&mut weights, chance_samples(games), epochs);
    let rows: Vec<[i32; 2 * UNITS]> = to_whole_rows(&weights, WEIGHT_ONE);
    write_rows("network.txt", &network_row_names(), &rows)
}

/// Fits the priorities by which the search orders its moves to the moves of the `games`.
pub fn fit_ordering(games: &[PlayedGame], epochs: usize) -> std::io::Result<()> {
    let mut weights = to_fractions(&ORDERING_ROWS, PRIORITY_ONE);
    priorities::fit(&mut weights, best_move_samples(games, list_ordering_weights), epochs);
    let rows: Vec<[i32; Pressure::COUNT]> = to_whole_rows(&weights, PRIORITY_ONE);
    write_rows("ordering.txt", &ordering_row_names(), &rows)
}

/// Fits the priorities that come from a move's patterns alone to the moves of the `games`.
pub fn fit_priorities(games: &[PlayedGame], epochs: usize) -> std::io::Result<()> {
    let mut weights = to_fractions(&PRIORITY_ROWS, PRIORITY_ONE);
    priorities::fit(&mut weights, best_move_samples(games, list_priority_weights), epochs);
    let rows: Vec<[i32; 2]> = to_whole_rows(&weights, PRIORITY_ONE);
    write_rows("priorities.txt", &shape_pair_names(), &rows)
}

/// Returns a name for each unordered pair of shapes.
fn shape_pair_names() -> Vec<String> {
    let mut names = Vec::new();
    for (index, stronger) in LaneShape::VARIANTS.iter().enumerate() {
        for weaker in &LaneShape::VARIANTS[..=index] {
            names.push(format!("{stronger:?} {weaker:?}"));
        }
    }
    names
}

fn network_row_names() -> Vec<String> {
    let mut names = shape_pair_names();
    for threat in Threat::VARIANTS {
        names.push(format!("Any {threat:?}"));
    }
    for threat in &Threat::VARIANTS[Threat::OpenThree as usize..Threat::Win as usize] {
        for other_sides_shape in LaneShape::VARIANTS {
            names.push(format!("{threat:?} on {other_sides_shape:?}"));
        }
    }
    names.push("Biases, outputs".to_string());
    names
}

fn ordering_row_names() -> Vec<String> {
    let mut names = Vec::new();
    for side in ["Mover", "Opponent"] {
        names.extend(shape_pair_names().iter().map(|pair| format!("{side} {pair}")));
        names.extend(shape_pair_names().iter().map(|pair| format!("{side} strongest {pair}")));
        names.extend(offset_names().iter().map(|offset| format!("{side} last move {offset}")));
    }

    names.extend(offset_names().iter().map(|offset| format!("Corner {offset}")));
    for movers_shape in LaneShape::VARIANTS {
        for opponents_shape in LaneShape::VARIANTS {
            names.push(format!("{movers_shape:?} on {opponents_shape:?}"));
        }
    }
    names
}

fn offset_names() -> Vec<String> {
    let mut names = Vec::new();
    for larger in 0..=MAX_OFFSET {
        for smaller in 0..=larger {
            names.push(format!("{larger}x{smaller}"));
        }
    }
    names
}

/// Writes a file in which each line has the name of a row, and then its weights.
fn write_rows<const N: usize>(
    file_name: &str,
    names: &[String],
    rows: &[[i32; N]],
) -> std::io::Result<()> {
    let mut text = String::new();
    for (name, row) in names.iter().zip_eq(rows) {
        let weights = row.iter().join(" ");
        text += &format!("{name:ROW_NAME_WIDTH$} {weights}\n");
    }
    std::fs::write(format!("{WEIGHTS_FOLDER}/{file_name}"), text)
}
