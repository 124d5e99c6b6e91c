//! Why a bot forfeits.

use std::fmt;
use std::mem::discriminant;

use itertools::Itertools;

const QUOTED_CHARS: usize = 200;
/// As many as show the file, the line and the error of a Python traceback.
const LINES_IN_CAUSE: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotFault {
    pub kind: BotFaultKind,
    /// One clause, such as `it crashed or quit`.
    pub cause: String,
    /// Whether it had yet to answer its first command.
    pub is_at_start: bool,
    /// The end of its standard error.
    pub last_words: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BotFaultKind {
    Crashed,
    Late,
    Flooded,
    NotAMove,
    /// With the column and the row that it gave.
    Illegal(i64, i64),
    MovedTwice,
}

impl BotFault {
    pub fn new(kind: BotFaultKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), is_at_start: false, last_words: Vec::new() }
    }

    /// For a bot that has not yet been heard at all.
    pub fn with_flush_hint(mut self) -> Self {
        if self.kind == BotFaultKind::Late {
            self.cause += "; its output may never have been flushed";
        }
        self
    }

    /// Whether both would be told in the same words, apart from the details.
    pub fn is_like(&self, other: &Self) -> bool {
        discriminant(&self.kind) == discriminant(&other.kind)
            && self.is_at_start == other.is_at_start
    }
}

/// On one line.
impl fmt::Display for BotFault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause)?;
        let worded = self.last_words.iter().filter(|line| line.contains(char::is_alphanumeric));
        let words = worded.tail(LINES_IN_CAUSE).map(|line| quoted(line)).join(" ");
        if words.is_empty() { Ok(()) } else { write!(f, ". Its last words: {words}") }
    }
}

pub fn quoted(words: &str) -> String {
    format!("\"{}\"", String::from_iter(words.trim().chars().take(QUOTED_CHARS)))
}
