//! Tic-tac-toe in the terminal.
//!
//! This library exists for the binary and for the tuner in `tools`. It is not a stable interface.
//! Each module imports only from those that are listed after it.

pub mod cli;

mod tui;

mod formats;
mod net;

mod history;

mod simulation;
mod tournament;

mod play;

mod coach;

mod players;

pub mod engine;

pub mod dice;
mod notation;

pub mod game;

mod parallel;
mod signals;
mod text;
