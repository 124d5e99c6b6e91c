//! What the commands share of the process around them: the standard streams, and signals.

pub mod dialogue;
pub mod grid;
pub mod progress;
pub mod table;

use std::fmt::Display;
use std::io::{self, Write};

use crate::history::History;
use crate::players::bot::end_all_bots;
use crate::signals;

/// The longest line that is read from standard input.
pub const LONGEST_LINE: usize = 4 * 1024;

/// For a command with nothing of its own to save.
pub fn exit_on_signals() -> io::Result<()> {
    signals::on_end(end_all_bots)
}

/// A line on standard error. Unlike `eprintln!`, it does not panic once the terminal is gone.
pub fn notice(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

pub fn how_to_resume(history: &History) -> String {
    let file = format!(" --history {}", shell_words::quote(&history.to_string()));
    let file = if history.is_default() { "" } else { &file };
    format!("Your game is saved. To resume it, run `tictactoe{file}` and press Enter.")
}

/// One object on a line of its own.
pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
