//! Tic-tac-toe in the terminal.

mod dice;
mod game;
mod players;
mod series;

fn main() {}
