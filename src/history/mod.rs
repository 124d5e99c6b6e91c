//! What is saved: the games, the progress in puzzles and lessons, and sittings between two machines.

mod achievements;
mod all_time;
mod archive;
mod disk;
mod file;
mod held;
mod jsonl;
mod keeper;
mod progress;
mod saved;
mod sittings;

pub use achievements::Achievements;
pub use all_time::{AllTimeTallies, Pairing};
pub use archive::HistorySummary;
pub use disk::owner_only;
pub use file::History;
pub use jsonl::LONGEST_LINE;
pub use keeper::HistoryWriter;
pub use progress::Progress;
pub use saved::{Entry, SavedGame};
pub use sittings::StoredMatch;
