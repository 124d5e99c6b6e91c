//! Tic-tac-toe in the terminal.
//!
//! Imports run one way: `cli` → `tui` → `history` → `series` → `players` → `game`, with `dice`,
//! `signals` and `text` beneath them all.

mod cli;
mod dice;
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
