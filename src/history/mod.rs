//! What is saved: the games, the progress in puzzles and lessons, who is playing, and remote matches.
//!
//! A [`History`] is a file with one [`HistoryEntry`] on each line. The drafts of games in progress, the
//! progress file, the people file and the remote matches lie beside it. A running program writes them
//! all through its [`HistoryWriter`].

mod achievements;
mod disk;
mod draft;
mod entry;
mod file;
mod jsonl;
mod people;
mod progress;
mod remote_matches;
mod saved_game;
mod summary;
mod writer;

pub use achievements::Achievements;
pub use disk::owner_only_open_options;
pub use entry::HistoryEntry;
pub use file::History;
pub use jsonl::MAX_LINE_BYTES;
pub use people::{People, PeopleChange};
pub use progress::Progress;
pub use remote_matches::StoredMatch;
pub use saved_game::SavedGame;
pub use summary::{AllTimeTallies, HistorySummary, Pairing};
pub use writer::HistoryWriter;
