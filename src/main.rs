//! Tic-tac-toe in the terminal.
//!
//! Imports run one way: `cli` → `tui` → `exchange` → `history` → `series` → `coach` → `players` → `dice` →
//! `game`, with `signals` and `text` beneath them all.

mod cli;
mod coach;
mod dice;
mod exchange;
mod game;
mod history;
mod players;
mod series;
mod signals;
mod text;
mod tui;

fn main() -> std::process::ExitCode {
    cli::run()
}
