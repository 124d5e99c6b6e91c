//! This module saves the game of `classic` exactly once, however the program ends.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::cli::console::{exit_on_signals, how_to_resume, print_notice};
use crate::history::{History, HistoryWriter, SavedGame};
use crate::players::bot::end_all_bots;
use crate::signals::{self, Signal};

/// A `GameSaver` keeps the game in progress as a draft, and adds it to the history at the end. Its
/// clones share the game, so that the thread which handles signals can save it too.
#[derive(Clone)]
pub struct GameSaver {
    /// Without a history there is no writer, and nothing is saved.
    writer: Option<Arc<Mutex<HistoryWriter>>>,
}

impl GameSaver {
    pub fn new(history: Option<History>) -> Self {
        let Some(history) = history else {
            return Self { writer: None };
        };
        let writer = Mutex::new(HistoryWriter::new(history));
        Self { writer: Some(Arc::new(writer)) }
    }

    /// Makes a signal that ends the program save the game first.
    pub fn save_on_signals(&self) -> io::Result<()> {
        if self.writer.is_none() {
            return exit_on_signals();
        }
        let saver = self.clone();
        signals::watch(move |signal| saver.handle_signal(signal))
    }

    fn handle_signal(&self, signal: Signal) {
        match signal {
            Signal::End(exit_code) => {
                self.save();
                end_all_bots();
                signals::exit(exit_code);
            }
            Signal::Suspend => {
                // Without job control, nothing could continue the program once it had stopped.
                if signals::has_job_control() {
                    signals::stop().ok();
                }
            }
            Signal::Continued | Signal::Resized => {}
        }
    }

    /// Makes this the game in progress, and writes it as a draft that would survive a crash.
    pub fn update_draft(&self, saved: SavedGame) {
        if let Some(mut writer) = self.lock_writer() {
            // If the draft cannot be written, the writer still has the game, and saving it will
            // report the cause.
            writer.set_game_in_progress(Some(saved)).ok();
        }
    }

    /// Adds the game in progress to the history, unless there is none or it has been added already.
    pub fn save(&self) {
        // The lock is held while writing, so that a signal cannot end the program halfway.
        let Some(mut writer) = self.lock_writer() else {
            return;
        };
        let Some(saved) = writer.in_progress().cloned() else {
            return;
        };
        let is_unfinished = saved.game.outcome().is_none();

        // The writer must finish even if saving failed, so no error is looked at until both are done.
        let save_result = writer.save(saved);
        let finish_result = writer.finish();

        let history = writer.history();
        if let Err(error) = save_result.and(finish_result) {
            print_notice(format_args!("The game was not saved to {history}: {error}"));
        } else if is_unfinished {
            print_notice(format_args!("\n{}", how_to_resume(history)));
        }
    }

    fn lock_writer(&self) -> Option<MutexGuard<'_, HistoryWriter>> {
        let writer = self.writer.as_ref()?;
        writer.lock().ok()
    }
}
