//! What is saved: the games, and the progress in puzzles.

mod archive;
mod draft;
mod file;
mod jsonl;
mod progress;
mod record;
mod saved;

pub use archive::Archive;
pub use draft::Draft;
pub use file::History;
pub use jsonl::LONGEST_LINE;
pub use record::{Pairing, Record};
pub use saved::{Entry, SavedGame};
