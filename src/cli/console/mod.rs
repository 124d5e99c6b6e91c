//! The line-based commands use this module for the standard streams and for signals.

pub mod dialogue;
pub mod grid;
pub mod progress;
pub mod table;

use std::fmt::Display;
use std::io::{self, StdinLock, Write};

use serde::Serialize;

use crate::history::History;
use crate::players::bot::end_all_bots;
use crate::signals;
use crate::text::{DecodingReader, LineReader};

/// A line of input that has more bytes than this is refused.
pub const MAX_LINE_BYTES: usize = 4 * 1024;

pub type InputLines = LineReader<DecodingReader<StdinLock<'static>>>;

/// Locks standard input, and returns a reader of its lines.
pub fn input_lines() -> InputLines {
    let decoded_input = DecodingReader::new(io::stdin().lock());
    LineReader::new(decoded_input, MAX_LINE_BYTES)
}

/// Makes a signal such as Ctrl-C end every bot, and then the program. This is all that a command
/// needs if it has nothing of its own to save.
pub fn exit_on_signals() -> io::Result<()> {
    signals::clean_up_before_exit(end_all_bots)
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic once the terminal is gone.
pub fn print_notice(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Returns the sentences that tell the user how to resume a game that was saved in this history.
pub fn how_to_resume(history: &History) -> String {
    let command = if history.is_default() {
        "tictactoe".to_string()
    } else {
        format!("tictactoe --history {}", quote_for_shell(&history.to_string()))
    };
    format!("Your game is saved. To resume it, run `{command}` and press Enter.")
}

/// Quotes one word of a command that the user is to type, if the word needs it.
///
/// cmd.exe has only double quotes. A Unix shell takes those too, unless the word has a character that
/// the shell would expand between them.
pub fn quote_for_shell(word: &str) -> String {
    let quoted_for_unix = shell_words::quote(word);
    let needs_quotes = quoted_for_unix != word;
    if !needs_quotes {
        return word.to_string();
    }

    let would_be_expanded = cfg!(unix) && word.contains(['"', '$', '`', '\\', '!']);
    if would_be_expanded {
        return quoted_for_unix.into_owned();
    }

    let escaped = word.replace('"', "\\\"");
    format!("\"{escaped}\"")
}

/// Writes a value as JSON, on a line of its own.
pub fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_gets_double_quotes_unless_a_unix_shell_would_expand_it() {
        assert_eq!(quote_for_shell("games.jsonl"), "games.jsonl");
        assert_eq!(quote_for_shell("bot:python3 it's.py"), "\"bot:python3 it's.py\"");

        let expected = if cfg!(unix) { r"'C:\$a'" } else { r#""C:\$a""# };
        assert_eq!(quote_for_shell(r"C:\$a"), expected);
    }
}
