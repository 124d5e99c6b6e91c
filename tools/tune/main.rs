//! This tool tunes an engine's weights by self-play, and rewrites their files. For example:
//! `cargo run --release --example tune -- gomoku GAMES NODES`.
//!
//! The engine plays games against itself. Its weights are then fitted so that, without searching,
//! they predict what the search found and how the games went on.

mod adam;
mod chances;
mod gomoku;
mod ultimate;
mod weights;

use clap::Parser;

#[derive(Parser)]
enum TuneCommand {
    /// Five in a row: one generation of so many games, with so many positions searched for a move
    Gomoku { games: u64, nodes: u64 },
    /// Ultimate: the same, for several generations that each learn from the latest games
    Ultimate { games: u64, nodes: u64, generations: u64 },
}

fn main() -> anyhow::Result<()> {
    match TuneCommand::parse() {
        TuneCommand::Gomoku { games, nodes } => gomoku::tune(games, nodes),
        TuneCommand::Ultimate { games, nodes, generations } => {
            ultimate::tune(games, nodes, generations)
        }
    }
}
