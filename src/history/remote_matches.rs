//! The folder of sittings between two machines: a file for each, held while its program runs.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::History;
use super::held::LockedFile;

const VERSION: u64 = 1;
/// Then its key is removed. Its games are in the history.
const KEPT_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);

#[derive(Serialize, Deserialize)]
pub struct StoredMatch<T> {
    version: u64,
    pub time: Timestamp,
    #[serde(flatten)]
    pub value: T,
}

pub fn line(sitting: &impl Serialize) -> serde_json::Result<String> {
    serde_json::to_string(&StoredMatch { version: VERSION, time: Timestamp::now(), value: sitting })
}

impl History {
    pub(super) fn sitting_folder(&self) -> Option<PathBuf> {
        self.beside("sittings")
    }

    /// Those that no running program holds, newest first.
    pub fn sittings<T: DeserializeOwned>(&self) -> Vec<StoredMatch<T>> {
        let read = |file: fs::DirEntry| {
            let (file, line) = LockedFile::take(file.path()).ok()?;
            let stored = serde_json::from_str::<StoredMatch<T>>(&line)
                .ok()
                .filter(|stored| stored.version == VERSION)?;
            if Timestamp::now().duration_since(stored.time) > KEPT_FOR {
                fs::remove_file(file.path()).ok();
                return None;
            }
            Some(stored)
        };
        let files = self.sitting_folder().and_then(|folder| fs::read_dir(folder).ok());
        let mut stored = Vec::from_iter(files.into_iter().flatten().flatten().filter_map(read));
        stored.sort_by_key(|stored| Reverse(stored.time));
        stored
    }
}
