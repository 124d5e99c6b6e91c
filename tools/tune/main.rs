//! Tunes an engine's weights by self-play, and rewrites their files:
//! `cargo run --release --example tune -- gomoku GAMES NODES`.

mod adam;
mod gomoku;
mod ultimate;

use clap::Parser;

#[derive(Parser)]
enum Engine {
    /// Five in a row: one generation of so many games, with so many positions searched for a move
    Gomoku { games: u64, nodes: u64 },
    /// Ultimate: the same, for several generations that each learn from the latest games
    Ultimate { games: u64, nodes: u64, generations: u64 },
}

fn main() -> anyhow::Result<()> {
    match Engine::parse() {
        Engine::Gomoku { games, nodes } => gomoku::tune(games, nodes),
        Engine::Ultimate { games, nodes, generations } => ultimate::tune(games, nodes, generations),
    }
}
