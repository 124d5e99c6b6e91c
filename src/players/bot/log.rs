//! The file that keeps every line to and from the bots, if the user asks for one.
//!
//! A *bot* is another program that plays a side.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::sync::Arc;

use crate::text::printable;

/// Writes one bot's lines to the log. Without a file it does nothing.
#[derive(Clone)]
pub struct Log {
    file: Option<Arc<File>>,
    /// What each line begins with, in brackets. It tells apart the bots that share the file.
    label: String,
}

impl Log {
    /// Returns a log whose lines are labelled with the last word of the bot's command, which is usually
    /// its file.
    pub fn for_bot(file: Option<Arc<File>>, command_words: &[OsString]) -> Self {
        let label = match command_words.last() {
            Some(last_word) => printable(&last_word.to_string_lossy()),
            None => String::new(),
        };
        Self { file, label }
    }

    /// Adds the id of the bot's process to the label, since one bot can run several times at once.
    pub fn with_process_id(self, id: u32) -> Self {
        Self { label: format!("{id} {}", self.label), file: self.file }
    }

    pub fn game_begins(&self, number: u64) {
        self.write_line('#', &format!("Game {number} begins"));
    }

    pub fn sent_to_bot(&self, line: &str) {
        self.write_line('>', line);
    }

    pub fn standard_output(&self, line: &str) {
        self.write_line('<', line);
    }

    pub fn standard_error(&self, line: &str) {
        self.write_line('!', line);
    }

    fn write_line(&self, sign: char, line: &str) {
        let Some(mut file) = self.file.as_deref() else {
            return;
        };
        // The line is written in one piece, so that lines from several threads do not mix.
        let entry = format!("[{}] {sign} {}\n", self.label, printable(line));
        file.write_all(entry.as_bytes()).ok();
    }
}
