//! The folder of stored matches between two machines. Each match has a file of one line, which is
//! locked while a program is playing that match.
//!
//! The type that describes a match belongs to `net`, so here it is a type parameter.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::{fs, io};

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::disk::{self, LockedFile};
use super::file::History;
use super::jsonl::MAX_LINE_BYTES;

/// The format version that is written. Every earlier one is read too.
const VERSION: u64 = 2;
/// The folder of remote matches is named like the history, with this ending.
const FOLDER_ENDING: &str = "sittings";

/// A remote match as its file holds it.
#[derive(Serialize, Deserialize)]
pub struct StoredMatch<T> {
    version: u64,
    /// When the match was last stored.
    pub time: Timestamp,
    /// The match itself.
    #[serde(flatten)]
    pub remote_match: T,
}

impl<T> StoredMatch<T> {
    /// Returns the match as it is to be stored at this moment.
    pub(super) fn now(remote_match: T) -> Self {
        Self { version: VERSION, time: Timestamp::now(), remote_match }
    }
}

impl<T: DeserializeOwned> StoredMatch<T> {
    /// Reads the match in a file that has just been opened.
    pub(super) fn read(file: &LockedFile) -> io::Result<Self> {
        let stored: Self = serde_json::from_str(&file.read_line(MAX_LINE_BYTES)?)?;
        if !(1..=VERSION).contains(&stored.version) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(stored)
    }
}

impl History {
    pub(super) fn remote_match_folder(&self) -> Option<PathBuf> {
        self.path_beside(FOLDER_ENDING)
    }

    /// Returns the stored remote matches that no running program is playing, newest first. It deletes
    /// each for which `is_over` is true. A file that is damaged, or of a later version, is left alone.
    pub fn remote_matches<T: DeserializeOwned>(
        &self,
        is_over: impl Fn(&StoredMatch<T>) -> bool,
    ) -> Vec<StoredMatch<T>> {
        let Some(folder) = self.remote_match_folder() else {
            return Vec::new();
        };
        let mut matches = Vec::new();
        for path in disk::files_in(&folder) {
            let Ok(file) = LockedFile::open_to_read(path) else { continue };
            let Ok(stored) = StoredMatch::read(&file) else { continue };
            if is_over(&stored) {
                fs::remove_file(file.path()).ok();
            } else {
                matches.push(stored);
            }
        }
        matches.sort_by_key(|stored| Reverse(stored.time));
        matches
    }
}
