//! Saving the game of `classic` once, however the program ends.

use std::io;
use std::sync::{Arc, Mutex};

use crate::cli::notice;
use crate::history::{History, SavedGame};
use crate::signals::{self, Signal};

#[derive(Clone)]
pub struct Keeper {
    history: Option<History>,
    unsaved: Arc<Mutex<Option<SavedGame>>>,
}

impl Keeper {
    pub fn new(history: Option<History>) -> Self {
        Self { history, unsaved: Arc::default() }
    }

    pub fn hold(&self, saved: SavedGame) {
        if let Ok(mut unsaved) = self.unsaved.lock() {
            *unsaved = Some(saved);
        }
    }

    pub fn watch_signals(self) -> io::Result<()> {
        if self.history.is_none() {
            return signals::exit_on_interrupt();
        }
        signals::watch(move |signal| {
            if let Signal::End(code) = signal {
                self.save();
                std::process::exit(code.into());
            }
        })
    }

    /// The lock is held while writing, so that a signal cannot end the program halfway.
    pub fn save(&self) {
        if let (Some(history), Ok(mut unsaved)) = (&self.history, self.unsaved.lock())
            && let Some(Err(error)) = unsaved.take().map(|saved| history.append(saved))
        {
            notice(format_args!("The game was not saved to {history}: {error}"));
        }
    }
}
