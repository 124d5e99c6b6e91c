//! What is saved: the games, and the progress in puzzles.

mod all_time;
mod archive;
mod draft;
mod file;
mod jsonl;
mod progress;
mod saved;

pub use all_time::{AllTimeTallies, Pairing};
pub use archive::Archive;
pub use draft::Draft;
pub use file::History;
pub use jsonl::LONGEST_LINE;
pub use saved::{Entry, SavedGame};
