//! The built program, through pipes and through a pseudo-terminal.

mod analyze;
mod bots;
mod brain;
mod classic;
mod pipe;
mod puzzles;
mod review;
mod simulate;
mod stats;
mod usage;

#[cfg(unix)]
mod history;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod screen;
