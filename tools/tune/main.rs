//! This tool tunes the engines' weights by self-play. `docs/training.md` has its commands.
//!
//! `play` has an engine play games against itself, with the weights that it was built with. `fit`
//! then rewrites a file of weights so that, without searching, they predict what the search found
//! and how the games went on.

mod adam;
mod chances;
mod detour;
mod games;
mod gomoku;
mod ultimate;
mod weights;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use tictactoe::dice::Dice;

use games::{append_games, read_games};

#[derive(Parser)]
enum TuneCommand {
    /// Append so many games of self-play to a file, with so many positions searched for a move
    Play { engine: EngineName, games: u64, nodes: u64, seed: u64, file: PathBuf },
    /// Fit one file of weights in so many passes over the games, and rewrite it
    Fit {
        weights: WeightsName,
        epochs: usize,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Gomoku,
    Ultimate,
}

#[derive(Clone, Copy, ValueEnum)]
enum WeightsName {
    /// The network of five in a row
    Gomoku,
    /// The order in which the search of five in a row tries its moves
    Ordering,
    /// The priorities by which the casual levels and the prover of five in a row choose
    Priorities,
    /// The network of ultimate
    Ultimate,
}

fn main() -> anyhow::Result<()> {
    match TuneCommand::parse() {
        TuneCommand::Play { engine, games, nodes, seed, file } => {
            let play_game = match engine {
                EngineName::Gomoku => gomoku::self_play::play_game,
                EngineName::Ultimate => ultimate::self_play::play_game,
            };
            append_games(&file, games, |number| play_game(Dice::new(seed, number), nodes))
        }
        TuneCommand::Fit { weights, epochs, files } => {
            let fit = match weights {
                WeightsName::Gomoku => gomoku::fit_network,
                WeightsName::Ordering => gomoku::fit_ordering,
                WeightsName::Priorities => gomoku::fit_priorities,
                WeightsName::Ultimate => ultimate::fit_network,
            };
            Ok(fit(&read_games(&files)?, epochs)?)
        }
    }
}
