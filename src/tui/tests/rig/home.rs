//! A history on disk that outlives one run of the program.

use tempfile::TempDir;

use super::Rig;
use crate::history::History;
use crate::play::Setup;
use crate::tui::Route;

/// A history in a temporary folder, with which the program can be started again and again.
pub struct Home {
    pub history: History,
    /// The folder is deleted when this is dropped.
    _folder: TempDir,
}

impl Home {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let history = History::at(folder.path().join("history.jsonl"));
        Self { history, _folder: folder }
    }

    /// Starts the program on the welcome screen, with this history.
    pub fn welcome(&self, setup: Setup) -> Rig {
        Rig::new(setup, Route::Welcome(None), Some(self.history.clone()))
    }
}
