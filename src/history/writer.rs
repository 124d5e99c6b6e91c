//! Writing all that a running program saves, so that nothing is lost to a crash, a full disk or a
//! power cut.
//!
//! The game in progress is kept in a draft, which is rewritten at each move. A game that cannot be
//! added to the history keeps its draft, and waits to be tried again.

use std::collections::VecDeque;
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::{LockedFile, Syncer};
use super::draft::Draft;
use super::file::History;
use super::jsonl;
use super::people::PeopleChange;
use super::progress::Progress;
use super::remote_matches::StoredMatch;
use super::saved_game::SavedGame;
use crate::players::Name;

/// Writes one program's games, drafts, progress and remote match to a history and the files beside
/// it.
pub struct HistoryWriter {
    history: History,
    in_progress: Option<Draft>,
    /// The games that could not be added to the history yet, oldest first.
    waiting: VecDeque<Draft>,
    /// Whether the last attempt to write the game in progress failed.
    last_draft_failed: bool,
    /// The file of the remote match that is being played.
    remote_match_file: Option<LockedFile>,
    syncer: Syncer,
}

impl HistoryWriter {
    pub fn new(history: History) -> Self {
        Self {
            history,
            in_progress: None,
            waiting: VecDeque::new(),
            last_draft_failed: false,
            remote_match_file: None,
            syncer: Syncer::default(),
        }
    }

    pub const fn history(&self) -> &History {
        &self.history
    }

    /// Returns the game in progress, which [`HistoryWriter::set_game_in_progress`] was given last.
    pub fn in_progress(&self) -> Option<&SavedGame> {
        let draft = self.in_progress.as_ref()?;
        Some(&draft.entry.saved)
    }

    /// Returns whether every game that was to be saved is in the history.
    pub fn is_up_to_date(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Makes `game` the game in progress and writes its draft. If `game` is `None`, no game is in
    /// progress any more, and the draft is removed.
    ///
    /// An error means that the game would not survive a crash. It is returned once, and is not
    /// repeated while the trouble lasts.
    pub fn set_game_in_progress(&mut self, game: Option<SavedGame>) -> io::Result<()> {
        if game.as_ref() == self.in_progress() {
            return Ok(());
        }
        self.append_waiting_games().ok();

        let old_file = self.take_file_of_game_in_progress();
        let Some(saved) = game else {
            if let Some(file) = old_file {
                fs::remove_file(file.path())?;
            }
            return Ok(());
        };

        let mut draft = Draft::new(saved, old_file);
        let result = draft.write(&self.history, &mut self.syncer);
        self.in_progress = Some(draft);

        let was_already_failing = self.last_draft_failed;
        self.last_draft_failed = result.is_err();
        if was_already_failing {
            return Ok(());
        }
        result
    }

    /// Adds a game to the history. If that fails, the game is kept as a draft, and is tried again
    /// with each move and at the end of the program.
    pub fn save(&mut self, saved: SavedGame) -> io::Result<()> {
        let is_game_in_progress = self.in_progress().is_some_and(|game| game.id == saved.id);
        let file = if is_game_in_progress { self.take_file_of_game_in_progress() } else { None };
        self.waiting.push_back(Draft::new(saved, file));

        let result = self.append_waiting_games();
        if result.is_err()
            && let Some(draft) = self.waiting.back_mut()
        {
            draft.write(&self.history, &mut self.syncer).ok();
        }
        result
    }

    /// Adds a line to the people file.
    pub fn save_people(&mut self, change: PeopleChange) -> io::Result<()> {
        let Some(path) = self.history.people_path() else {
            return Ok(());
        };
        jsonl::append(&path, &change.into_json()?)?;
        self.syncer.sync(&path);
        Ok(())
    }

    /// Adds a line of one person's to the progress file.
    pub fn save_progress(&mut self, person: Name, progress: Progress) -> io::Result<()> {
        let Some(path) = self.history.progress_path() else {
            return Ok(());
        };
        jsonl::append(&path, &progress.to_json(person)?)?;
        self.syncer.sync(&path);
        Ok(())
    }

    /// Returns whether the history has a place for remote matches. A device such as `/dev/null` has none.
    pub fn stores_remote_matches(&self) -> bool {
        self.history.remote_match_folder().is_some()
    }

    /// Locks the file of a stored remote match, so that no other copy of the program can play that side,
    /// and returns what the file holds now. It fails if another copy has the file or has deleted it.
    pub fn claim_remote_match<T: DeserializeOwned>(&mut self, file_name: &str) -> io::Result<T> {
        self.release_remote_match();
        let folder = self.history.remote_match_folder().ok_or(io::ErrorKind::NotFound)?;
        let file = LockedFile::open(folder.join(file_name))?;
        let stored = StoredMatch::read(&file)?;
        self.remote_match_file = Some(file);
        Ok(stored.remote_match)
    }

    /// Writes a remote match to the file with this name, and keeps that file locked.
    pub fn write_remote_match(
        &mut self,
        file_name: &str,
        remote_match: &impl Serialize,
    ) -> io::Result<()> {
        let Some(folder) = self.history.remote_match_folder() else {
            return Ok(());
        };
        let path = folder.join(file_name);
        let file = match self.remote_match_file.take() {
            Some(file) if file.path() == path => file,
            _ => LockedFile::create(path)?,
        };
        let file = self.remote_match_file.insert(file);

        let json = serde_json::to_string(&StoredMatch::now(remote_match))?;
        file.write_line(&json)?;
        self.syncer.sync(file.path());
        Ok(())
    }

    /// Unlocks the remote match's file, which stays stored.
    pub fn release_remote_match(&mut self) {
        self.remote_match_file = None;
    }

    /// Deletes the remote match's file, and with it the match's key.
    pub fn delete_remote_match(&mut self) -> io::Result<()> {
        match self.remote_match_file.take() {
            Some(file) => fs::remove_file(file.path()),
            None => Ok(()),
        }
    }

    /// Tries once more to add the waiting games, and waits until all that was written is on the
    /// disk. A program calls this when it ends.
    pub fn finish(&mut self) -> io::Result<()> {
        let result = self.append_waiting_games();
        self.syncer.wait();
        self.history.remove_empty_draft_folder();

        let Err(error) = result else {
            return Ok(());
        };
        let mut message = error.to_string();
        if self.waiting.iter().all(|draft| draft.is_written) {
            message.push_str(
                ". The game is kept as a draft, and the program will try to save it again when it \
                 next starts",
            );
        }
        Err(io::Error::new(error.kind(), message))
    }

    /// Forgets the game in progress, and returns the file of its draft if it has one.
    fn take_file_of_game_in_progress(&mut self) -> Option<LockedFile> {
        let draft = self.in_progress.take()?;
        draft.file
    }

    /// Appends the waiting games to the history in order, and stops at the first that fails. A
    /// game's draft is removed once the history is on the disk.
    fn append_waiting_games(&mut self) -> io::Result<()> {
        let history_path = self.history.path();
        while let Some(draft) = self.waiting.front() {
            jsonl::append(history_path, &draft.entry.to_json()?)?;

            let draft_path = draft.file.as_ref().map(|file| file.path().to_path_buf());
            self.waiting.pop_front();
            match draft_path {
                Some(draft_path) => self.syncer.sync_then_remove(history_path, draft_path),
                None => self.syncer.sync(history_path),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
