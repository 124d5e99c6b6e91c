//! Tic-tac-toe in the terminal.

mod dice;
mod game;

fn main() {}
