//! The reasons for which a bot forfeits a game.

use std::fmt;
use std::mem::discriminant;

use itertools::Itertools;

use super::Coordinates;

/// A line from a bot is cut to this many characters when a message quotes it.
const MAX_QUOTED_CHARS: usize = 200;
/// A fault's message quotes this many of the bot's last lines, which is enough to show the file, the
/// line and the error of a Python traceback.
const QUOTED_LAST_LINES: usize = 3;

/// Something that a bot did, or failed to do, for which it forfeits the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotFault {
    pub kind: BotFaultKind,
    /// What happened, as one clause, such as `it crashed or quit`.
    pub cause: String,
    /// Whether the bot had yet to answer its first command.
    pub is_at_start: bool,
    /// The last lines of the bot's standard error. If it wrote none, this is its last `MESSAGE` or
    /// similar line.
    pub stderr_tail: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BotFaultKind {
    /// The bot could not be started, or it exited.
    Crashed,
    /// The bot did not answer in time.
    Late,
    /// The bot printed more than is allowed for one line or one answer.
    Flooded,
    /// The bot's answer could not be read as a move.
    NotAMove,
    /// The bot named a cell that it may not play.
    Illegal(Coordinates),
    /// The bot printed two moves for one question.
    MovedTwice,
}

impl BotFault {
    pub fn new(kind: BotFaultKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), is_at_start: false, stderr_tail: Vec::new() }
    }

    /// Marks the fault as one that came before the bot had answered its first command.
    pub fn at_start(self) -> Self {
        Self { is_at_start: true, ..self }
    }

    /// Adds the likeliest reason why a bot that has never printed anything is late. A fault of any
    /// other kind is returned unchanged.
    pub fn with_flush_hint(mut self) -> Self {
        if self.kind == BotFaultKind::Late {
            self.cause += ". It may have printed an answer without flushing its output";
        }
        self
    }

    /// Returns whether the two faults would be reported in the same words, apart from the details.
    pub fn is_same_kind_as(&self, other: &Self) -> bool {
        let is_same_kind = discriminant(&self.kind) == discriminant(&other.kind);
        is_same_kind && self.is_at_start == other.is_at_start
    }
}

/// A fault is displayed on one line, as its cause followed by the bot's last words.
impl fmt::Display for BotFault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause)?;

        // A traceback also has lines such as `~~^~~`, which mean nothing alone.
        let lines_with_words =
            self.stderr_tail.iter().filter(|line| line.contains(char::is_alphanumeric));
        let last_lines = lines_with_words.tail(QUOTED_LAST_LINES);
        let quotations = last_lines.map(|line| quoted(line)).join(" ");
        if !quotations.is_empty() {
            write!(f, ". It last printed: {quotations}")?;
        }
        Ok(())
    }
}

/// Returns a line from a bot in quotation marks, shortened if it is long.
pub fn quoted(line: &str) -> String {
    let shortened: String = line.trim().chars().take(MAX_QUOTED_CHARS).collect();
    format!("\"{shortened}\"")
}
