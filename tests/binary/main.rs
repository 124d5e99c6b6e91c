//! The built program, through pipes and through a pseudo-terminal.

mod analyze;
mod bots;
mod brain;
mod class;
mod classic;
mod engines;
mod files;
mod pipe;
mod puzzles;
mod retry;
mod review;
mod simulate;
mod stats;
mod ultimate;
mod usage;

#[cfg(unix)]
mod history;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod relay;
#[cfg(unix)]
mod remote;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod signals;
