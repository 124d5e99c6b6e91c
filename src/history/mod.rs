//! What is saved: the games, the progress in puzzles and lessons, and sittings between two machines.

mod achievements;
mod all_time;
mod disk;
mod entry;
mod file;
mod held;
mod jsonl;
mod progress;
mod remote_matches;
mod summary;
mod writer;

pub use achievements::Achievements;
pub use all_time::{AllTimeTallies, Pairing};
pub use disk::owner_only;
pub use entry::{Entry, SavedGame};
pub use file::History;
pub use jsonl::LONGEST_LINE;
pub use progress::Progress;
pub use remote_matches::StoredMatch;
pub use summary::HistorySummary;
pub use writer::HistoryWriter;
