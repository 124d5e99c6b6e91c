//! What the commands share of the process around them: the standard streams, and signals.

pub mod dialogue;
pub mod grid;
pub mod progress;
pub mod table;

use std::fmt::Display;
use std::io::{self, StdinLock, Write};

use crate::history::History;
use crate::players::bot::end_all_bots;
use crate::signals;
use crate::text::{Decoded, Lines};

/// The longest line that is read from standard input.
pub const LONGEST_LINE: usize = 4 * 1024;

pub type InputLines = Lines<Decoded<StdinLock<'static>>>;

pub fn input_lines() -> InputLines {
    Lines::new(Decoded::new(io::stdin().lock()), LONGEST_LINE)
}

/// For a command with nothing of its own to save.
pub fn exit_on_signals() -> io::Result<()> {
    signals::on_end(end_all_bots)
}

/// A line on standard error. Unlike `eprintln!`, it does not panic once the terminal is gone.
pub fn notice(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

pub fn how_to_resume(history: &History) -> String {
    let file = format!(" --history {}", quote_for_shell(&history.to_string()));
    let file = if history.is_default() { "" } else { &file };
    format!("Your game is saved. To resume it, run `tictactoe{file}` and press Enter.")
}

/// One word of a command that the user is to type. cmd.exe has only double quotes. A Unix shell takes
/// those too, unless the word has a character that it would expand between them.
pub fn quote_for_shell(word: &str) -> String {
    let quoted = shell_words::quote(word);
    if quoted == word || cfg!(unix) && word.contains(['"', '$', '`', '\\', '!']) {
        quoted.into()
    } else {
        format!("\"{}\"", word.replace('"', "\\\""))
    }
}

/// One object on a line of its own.
pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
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
