//! This module runs one generation of tuning for five in a row.
//!
//! It plays games with the weights that it was built with. It fits the evaluation's network to the
//! search's scores and to how the games went on, and fits the move priorities to the search's
//! moves. Then it rewrites `network.txt` and `priorities.txt`.
//!
//! These words are used here:
//!
//! - A *generation* is one pass of playing games with the present weights and then refitting them.
//! - A *shape* is what a mark on a free cell would make along one row, column or diagonal, such as
//!   three in a row.
//! - A move's *priority* is higher the likelier the move is to be the best, and decides which is
//!   tried first.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.

mod network;
mod priorities;
mod self_play;

use itertools::Itertools;
use strum::VariantArray;
use tictactoe::engine::SCORE_SCALE;
use tictactoe::engine::gomoku::search::weights::{
    MAX_OFFSET, NETWORK_ROWS, PRIORITY_PARTS, PRIORITY_ROWS, UNITS, WEIGHT_ONE,
};
use tictactoe::engine::gomoku::threats::{LaneShape, Threat};

use crate::weights::{seed_from_weights, to_fractions, to_whole_rows};
use self_play::SelfPlaySamples;

const WEIGHTS_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/gomoku/search");

/// In `priorities.txt`, this number stands for a weight of 1.
const PRIORITY_ONE: i32 = SCORE_SCALE * PRIORITY_PARTS;

/// In both files, the name of a row is padded to this width.
const ROW_NAME_WIDTH: usize = 23;

/// Plays so many `games`, in which each move is searched for so many `nodes`, and refits both
/// files.
pub fn tune(games: u64, nodes: u64) -> anyhow::Result<()> {
    let seed = seed_from_weights(&NETWORK_ROWS);
    let mut samples = SelfPlaySamples::default();
    for game_number in 0..games {
        self_play::play_game(seed, game_number, nodes, &mut samples);
    }

    let mut network_weights = to_fractions(&NETWORK_ROWS, WEIGHT_ONE);
    network::fit(&mut network_weights, samples.chances);
    let network_rows: Vec<[i32; 2 * UNITS]> = to_whole_rows(&network_weights, WEIGHT_ONE);
    write_rows("network.txt", &network_row_names(), &network_rows)?;

    let mut priority_weights = to_fractions(&PRIORITY_ROWS, PRIORITY_ONE);
    priorities::fit(&mut priority_weights, samples.best_moves);
    let priority_rows: Vec<[i32; 2]> = to_whole_rows(&priority_weights, PRIORITY_ONE);
    write_rows("priorities.txt", &priority_row_names(), &priority_rows)?;
    Ok(())
}

/// Returns a name for each unordered pair of shapes. Both files begin with these rows.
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
    names.push("Biases, outputs".to_string());
    names
}

fn priority_row_names() -> Vec<String> {
    let mut names = shape_pair_names();
    for larger in 0..=MAX_OFFSET {
        for smaller in 0..=larger {
            names.push(format!("Offset {larger}x{smaller}"));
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
    for (name, row) in names.iter().zip(rows) {
        let weights = row.iter().join(" ");
        text += &format!("{name:ROW_NAME_WIDTH$} {weights}\n");
    }
    std::fs::write(format!("{WEIGHTS_FOLDER}/{file_name}"), text)
}
