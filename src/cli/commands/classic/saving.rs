//! Saving the game of `classic` once, however the program ends.

use std::io;
use std::sync::{Arc, Mutex};

use crate::cli::console::{exit_on_signals, how_to_resume, notice};
use crate::history::{History, HistoryWriter, SavedGame};
use crate::players::bot::end_all_bots;
use crate::signals;
use crate::signals::Signal;

/// It is shared with the thread that hears signals.
#[derive(Clone)]
pub struct Saving(Option<Arc<Mutex<HistoryWriter>>>);

impl Saving {
    pub fn new(history: Option<History>) -> Self {
        Self(history.map(|history| Arc::new(HistoryWriter::new(history).into())))
    }

    /// If the draft cannot be written, the game is still held, and saving it will report the cause.
    pub fn hold(&self, saved: SavedGame) {
        if let Some(Ok(mut keeper)) = self.0.as_deref().map(Mutex::lock) {
            keeper.hold(Some(saved)).ok();
        }
    }

    pub fn watch_signals(self) -> io::Result<()> {
        if self.0.is_none() {
            return exit_on_signals();
        }
        signals::watch(move |signal| match signal {
            Signal::End(code) => {
                self.save();
                end_all_bots();
                signals::exit(code);
            }
            Signal::Stop if signals::has_job_control() => drop(signals::stop()),
            _ => {}
        })
    }

    /// The lock is held while writing, so that a signal cannot end the program halfway.
    pub fn save(&self) {
        let Some(Ok(mut keeper)) = self.0.as_deref().map(Mutex::lock) else { return };
        let Some(saved) = keeper.in_progress().cloned() else { return };
        let (is_unfinished, history) = (saved.game.outcome().is_none(), &keeper.history().clone());
        match keeper.save(saved).and(keeper.finish()) {
            Err(error) => notice(format_args!("The game was not saved to {history}: {error}")),
            Ok(()) if is_unfinished => notice(format_args!("\n{}", how_to_resume(history))),
            Ok(()) => {}
        }
    }
}
