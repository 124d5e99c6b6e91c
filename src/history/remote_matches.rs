//! The folder of stored matches between two machines. Each match has a file of one line, which is
//! locked while a program is playing that match.
//!
//! The type that describes a match belongs to `net`, so here it is a type parameter.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::disk::{self, LockedFile};
use super::file::History;
use super::jsonl::MAX_LINE_BYTES;

const VERSION: u64 = 1;
/// The folder of remote matches is named like the history, with this ending.
const FOLDER_ENDING: &str = "sittings";
/// How long a remote match can be resumed. After that its file, which holds the key, is deleted.
/// Its games stay in the history.
const KEPT_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);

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

impl History {
    pub(super) fn remote_match_folder(&self) -> Option<PathBuf> {
        self.path_beside(FOLDER_ENDING)
    }

    /// Returns the stored remote matches that no running program is playing, newest first. It
    /// deletes those that have expired.
    pub fn remote_matches<T: DeserializeOwned>(&self) -> Vec<StoredMatch<T>> {
        let Some(folder) = self.remote_match_folder() else {
            return Vec::new();
        };
        let paths = disk::files_in(&folder);
        let mut matches: Vec<StoredMatch<T>> =
            paths.into_iter().filter_map(read_or_expire).collect();
        matches.sort_by_key(|stored| Reverse(stored.time));
        matches
    }
}

/// Reads one stored match, or deletes it if it has expired. A file that is locked, damaged or of
/// another version is left alone.
fn read_or_expire<T: DeserializeOwned>(path: PathBuf) -> Option<StoredMatch<T>> {
    let file = LockedFile::open(path).ok()?;
    let line = file.read_line(MAX_LINE_BYTES).ok()?;
    let stored: StoredMatch<T> = serde_json::from_str(&line).ok()?;
    if stored.version != VERSION {
        return None;
    }

    let age = Timestamp::now().duration_since(stored.time);
    if age > KEPT_FOR {
        fs::remove_file(file.path()).ok();
        return None;
    }
    Some(stored)
}
