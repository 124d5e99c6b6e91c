//! Saving the game of `classic` once, however the program ends.

use std::io;
use std::sync::{Arc, Mutex};

use crate::cli::console::{exit_on_signals, how_to_resume, notice};
use crate::history::{Draft, History, SavedGame};
use crate::players::bot::end_all_bots;
use crate::signals;
use crate::signals::Signal;

#[derive(Clone)]
pub struct Keeper {
    history: Option<History>,
    unsaved: Arc<Mutex<Draft>>,
}

impl Keeper {
    pub fn new(history: Option<History>) -> Self {
        Self { history, unsaved: Arc::default() }
    }

    /// If the draft cannot be written, the game is still held, and saving it will report the cause.
    pub fn hold(&self, saved: SavedGame) {
        if let (Some(history), Ok(mut unsaved)) = (&self.history, self.unsaved.lock()) {
            unsaved.set(history, Some(saved)).ok();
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
        let Some(saved) = unsaved.game().cloned() else { return };
        let is_unfinished = saved.game.outcome().is_none();
        let appended = history.append(saved);
        unsaved.set(history, None).ok();
        match appended {
            Err(error) => notice(format_args!("The game was not saved to {history}: {error}")),
            Ok(()) if is_unfinished => notice(format_args!("\n{}", how_to_resume(history))),
            Ok(()) => {}
        }
    }
}
