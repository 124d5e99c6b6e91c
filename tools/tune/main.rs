//! Tunes an engine's weights by self-play, and rewrites their files:
//! `cargo run --release --example tune -- gomoku GAMES NODES`.

mod adam;
mod gomoku;

use clap::Parser;

#[derive(Parser)]
enum Engine {
    /// Five in a row: one generation of so many games, with so many positions searched for a move
    Gomoku { games: u64, nodes: u64 },
}

fn main() -> anyhow::Result<()> {
    match Engine::parse() {
        Engine::Gomoku { games, nodes } => gomoku::tune(games, nodes),
    }
}
