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
mod analyze;
mod brain;
mod check;
mod class;
mod classic;
mod engines;
mod files;
#[cfg(unix)]
mod history;
#[cfg(unix)]
mod job_control;
mod matches;
mod playing;
mod puzzles;
#[cfg(unix)]
mod remote;
mod review;
#[cfg(unix)]
mod screen;
mod simulate;
mod stats;
mod ultimate;
mod usage;
