//! Drafts, which let a game survive a crash.
//!
//! A draft is a file of its own that holds one game, in a folder beside the history. It stays until
//! its game is in the history and on the disk. A draft that no running program has locked was left
//! by a crash, and its game is added to the history at the next start.

use std::path::PathBuf;
use std::{fs, io};

use super::disk::{self, LockedFile, Syncer};
use super::entry::HistoryEntry;
use super::file::History;
use super::jsonl::{self, MAX_LINE_BYTES};
use super::saved_game::SavedGame;
use crate::dice::fresh_id;

/// The folder of drafts is named like the history, with this ending.
const FOLDER_ENDING: &str = "playing";
/// The newest version of an entry that release 0.3.0 wrote.
const VERSION_OF_RELEASE_0_3_0: u64 = 3;

/// A game that is not in the history yet, and the file that keeps it meanwhile.
pub struct Draft {
    pub entry: HistoryEntry,
    /// The draft's file, once it has been created.
    pub file: Option<LockedFile>,
    /// Whether the file holds this entry. If not, it may still hold an earlier state of the game.
    pub is_written: bool,
}

impl Draft {
    /// Returns a draft that has not been written yet. It will write over `file`, if one is given.
    pub fn new(saved: SavedGame, file: Option<LockedFile>) -> Self {
        Self { entry: HistoryEntry::now(saved), file, is_written: false }
    }

    /// Writes the entry to the draft's file, and creates that file if there is none yet.
    pub fn write(&mut self, history: &History, syncer: &mut Syncer) -> io::Result<()> {
        let Some(folder) = history.path_beside(FOLDER_ENDING) else {
            return Ok(());
        };
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let path = folder.join(format!("{}.json", fresh_id()));
                self.file.insert(LockedFile::create(path)?)
            }
        };

        file.write_line(&self.entry.to_json()?)?;
        syncer.sync(file.path());
        self.is_written = true;
        Ok(())
    }
}

impl History {
    /// Adds to the history the games that crashes have left as drafts. A draft that cannot be added
    /// stays for next time.
    pub fn recover_drafts(&self) {
        for folder in self.paths_beside_in_any_release(FOLDER_ENDING) {
            for path in disk::files_in(&folder.path) {
                self.recover_draft(path, folder.may_be_shared).ok();
            }
            // Only an empty folder is removed.
            fs::remove_dir(folder.path).ok();
        }
    }

    /// Removes the folder of drafts, unless any program still has a draft there.
    pub(super) fn remove_empty_draft_folder(&self) {
        if let Some(folder) = self.path_beside(FOLDER_ENDING) {
            fs::remove_dir(folder).ok();
        }
    }

    /// Adds one draft's game to the history and removes the draft. It fails if a running program
    /// has locked the draft.
    fn recover_draft(&self, path: PathBuf, folder_may_be_shared: bool) -> io::Result<()> {
        let file = LockedFile::open(path)?;
        let line = file.read_line(MAX_LINE_BYTES)?;
        if line.is_empty() {
            return fs::remove_file(file.path());
        }
        let entry = HistoryEntry::from_json(&line).map_err(io::Error::other)?;

        let is_newer_than_release_0_3_0 =
            jsonl::version_of(&line).is_some_and(|version| version > VERSION_OF_RELEASE_0_3_0);
        let belongs_to_another_history = folder_may_be_shared && is_newer_than_release_0_3_0;
        if belongs_to_another_history {
            return Ok(());
        }

        // The crash may have come just after the game was added.
        let is_in_history =
            self.latest_games().iter().any(|saved| supersedes_draft(saved, &entry.saved));
        if !is_in_history {
            jsonl::append(self.path(), &line)?;
        }
        disk::sync(self.path())?;
        fs::remove_file(file.path())
    }
}

/// Returns whether a game in the history makes a draft needless, because it is equal to the draft's
/// game or is that same game finished.
fn supersedes_draft(saved: &SavedGame, drafted: &SavedGame) -> bool {
    let is_same_game = saved.id.is_some() && saved.id == drafted.id;
    let is_finished = saved.game.outcome().is_some();
    saved == drafted || (is_same_game && is_finished)
}
