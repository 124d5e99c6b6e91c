//! This crate plays tic-tac-toe in the terminal.
//!
//! This library exists for the binary and for the tuner in `tools`. It is not a stable interface.
//!
//! Each module imports only from the groups that are listed after its own. `docs/architecture.md`
//! has the same order as a table, with the job of each module. Start reading at [`game`].

pub mod cli;

mod tui;

mod net;

mod formats;

mod history;

mod simulation;
mod tournament;

mod play;

pub mod coach;
mod players;

pub mod engine;

pub mod dice;
mod notation;

pub mod game;

mod parallel;
mod signals;
mod text;

#[cfg(test)]
mod import_order_tests;
