//! What is saved: the games, and the progress in puzzles.

mod all_time;
mod archive;
mod disk;
mod file;
mod held;
mod jsonl;
mod keeper;
mod progress;
mod saved;

pub use all_time::{AllTimeTallies, Pairing};
pub use archive::Archive;
pub use disk::owner_only;
pub use file::History;
pub use jsonl::LONGEST_LINE;
pub use keeper::Keeper;
pub use saved::{Entry, SavedGame};
