//! Tests of the built program, through pipes and through a pseudo-terminal.
//!
//! They must pass on a slow, busy machine, whatever signals and environment they inherit.

// Helpers
mod class_folder;
mod history_files;
mod pipe;
#[cfg(unix)]
mod pty;
mod python_bots;
#[cfg(unix)]
mod relay;
mod retry;
#[cfg(unix)]
mod signals;

// Tests
mod bots;
mod commands;
#[cfg(unix)]
mod terminal;
