//! Saving the game of `classic` once, however the program ends.

use std::io;
use std::sync::{Arc, Mutex};

use crate::cli::console::{exit_on_signals, how_to_resume, notice};
use crate::history::{History, SavedGame};
use crate::players::bot::end_all_bots;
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
            return exit_on_signals();
        }
        signals::watch(move |signal| match signal {
            Signal::End(code) => {
                self.save();
                end_all_bots();
                std::process::exit(code.into());
            }
            Signal::Stop if signals::has_job_control() => drop(signals::stop()),
            _ => {}
        })
    }

    /// The lock is held while writing, so that a signal cannot end the program halfway.
    pub fn save(&self) {
        let (Some(history), Ok(mut unsaved)) = (&self.history, self.unsaved.lock()) else { return };
        let Some(saved) = unsaved.take() else { return };
        let is_unfinished = saved.game.outcome().is_none();
        match history.append(saved.with_id()) {
            Err(error) => notice(format_args!("The game was not saved to {history}: {error}")),
            Ok(()) if is_unfinished => notice(format_args!("\n{}", how_to_resume(history))),
            Ok(()) => {}
        }
    }
}
