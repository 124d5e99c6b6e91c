//! Keeping a program's games safe, through a crash, a full disk or a power cut.
//!
//! The game in progress is a draft: a file of its own, rewritten at each move. A draft stays until its
//! game is in the history and on the disk. One that no program holds is added at the next start.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::{fs, io};

use serde::Serialize;

use super::Progress;
use super::disk::{self, Syncer};
use super::held::LockedFile;
use super::{Entry, History, SavedGame, jsonl};
use crate::dice::fresh_id;

pub struct HistoryWriter {
    history: History,
    in_progress: Option<Draft>,
    /// The games that the history could not take yet, oldest first.
    waiting: VecDeque<Draft>,
    draft_fails: bool,
    sitting: Option<LockedFile>,
    syncer: Syncer,
}

struct Draft {
    entry: Entry,
    file: Option<LockedFile>,
    /// Whether the file holds the entry.
    is_written: bool,
}

impl HistoryWriter {
    pub fn new(history: History) -> Self {
        Self {
            history,
            in_progress: None,
            waiting: VecDeque::new(),
            draft_fails: false,
            sitting: None,
            syncer: Syncer::default(),
        }
    }

    pub const fn history(&self) -> &History {
        &self.history
    }

    pub fn in_progress(&self) -> Option<&SavedGame> {
        self.in_progress.as_ref().map(|draft| &draft.entry.saved)
    }

    /// Whether every game that was to be saved is in the history.
    pub fn is_up_to_date(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Makes this the game in progress. An error means that it would not survive a crash, and is not
    /// repeated while the trouble lasts.
    pub fn hold(&mut self, game: Option<SavedGame>) -> io::Result<()> {
        if game.as_ref() == self.in_progress() {
            return Ok(());
        }
        self.catch_up().ok();
        let file = self.in_progress.take().and_then(|draft| draft.file);
        let Some(saved) = game else {
            return file.map_or(Ok(()), |file| fs::remove_file(file.path()));
        };
        let draft =
            self.in_progress.insert(Draft { entry: Entry::now(saved), file, is_written: false });
        let written = draft.write(&self.history, &mut self.syncer);
        if std::mem::replace(&mut self.draft_fails, written.is_err()) { Ok(()) } else { written }
    }

    /// Adds a game to the history. After an error it is tried again, with each move and at the end.
    pub fn save(&mut self, saved: SavedGame) -> io::Result<()> {
        let own = self.in_progress.take_if(|draft| draft.entry.saved.id == saved.id);
        self.waiting.push_back(Draft {
            entry: Entry::now(saved),
            file: own.and_then(|own| own.file),
            is_written: false,
        });
        self.catch_up().inspect_err(|_| {
            self.waiting.back_mut().map(|draft| draft.write(&self.history, &mut self.syncer));
        })
    }

    pub fn save_progress(&mut self, progress: Progress) -> io::Result<()> {
        let Some(path) = self.history.progress_path() else { return Ok(()) };
        jsonl::append(&path, &super::progress::line(progress)?)?;
        self.syncer.sync(&path, None);
        Ok(())
    }

    /// Stores a sitting under a file's name. Without one, the last is let go of, and stays stored.
    pub fn hold_sitting(&mut self, sitting: Option<(String, &impl Serialize)>) -> io::Result<()> {
        let held = self.sitting.take();
        let (Some((name, sitting)), Some(folder)) = (sitting, self.history.sitting_folder()) else {
            return Ok(());
        };
        let path = folder.join(name);
        let held = held.filter(|file| file.path() == path);
        let file = self.sitting.insert(held.map_or_else(|| LockedFile::create(path), Ok)?);
        file.write(&super::remote_matches::line(sitting)?)?;
        self.syncer.sync(file.path(), None);
        Ok(())
    }

    fn catch_up(&mut self) -> io::Result<()> {
        while let Some(draft) = self.waiting.front() {
            jsonl::append(self.history.path(), &draft.entry.to_json()?)?;
            let file = self.waiting.pop_front().and_then(|draft| draft.file);
            self.syncer.sync(self.history.path(), file.map(|file| file.path().into()));
        }
        Ok(())
    }

    /// For the end of the program: tries once more, and waits for the disk.
    pub fn finish(&mut self) -> io::Result<()> {
        let caught_up = self.catch_up();
        self.syncer = Syncer::default();
        // It stays if any program has a draft there.
        self.history.beside("playing").map(fs::remove_dir);
        let has_drafts = self.waiting.iter().all(|draft| draft.is_written);
        let kept =
            if has_drafts { ". It is kept as a draft, which the next start adds" } else { "" };
        caught_up.map_err(|error| io::Error::new(error.kind(), format!("{error}{kept}")))
    }
}

impl Draft {
    fn write(&mut self, history: &History, syncer: &mut Syncer) -> io::Result<()> {
        let Some(folder) = history.beside("playing") else { return Ok(()) };
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(LockedFile::create(folder.join(format!("{}.json", fresh_id())))?),
        };
        file.write(&self.entry.to_json()?)?;
        syncer.sync(file.path(), None);
        self.is_written = true;
        Ok(())
    }
}

impl History {
    /// Adds the games that crashes have left as drafts. One that fails stays for next time.
    pub fn recover_drafts(&self) {
        for (folder, is_shared) in self.beside_in_any_release("playing") {
            for file in fs::read_dir(&folder).into_iter().flatten().flatten() {
                self.recover(file.path(), is_shared).ok();
            }
            fs::remove_dir(folder).ok();
        }
    }

    fn recover(&self, path: PathBuf, is_shared: bool) -> io::Result<()> {
        let (file, line) = LockedFile::take(path)?;
        if !line.is_empty() {
            let entry = Entry::from_json(&line).map_err(io::Error::other)?;
            if is_shared && jsonl::version_of(&line) > Some(3) {
                return Ok(());
            }
            // The crash may have come just after the game was added.
            let has_it = |saved: &SavedGame| {
                *saved == entry.saved
                    || saved.game.outcome().is_some()
                        && saved.id == entry.saved.id
                        && saved.id.is_some()
            };
            if !self.latest().iter().any(has_it) {
                jsonl::append(self.path(), &line)?;
            }
            disk::sync(self.path())?;
        }
        fs::remove_file(file.path())
    }
}

#[cfg(test)]
mod tests;
