//! The commands that read and print plain text, run through pipes.

mod analyze;
mod brain;
mod classic;
mod files;
mod puzzles;
mod review;
mod simulate;
mod stats;
mod ultimate;
mod usage;
