//! Tic-tac-toe in the terminal.

mod dice;
mod game;
mod history;
mod players;
mod series;
mod text;

fn main() {}
