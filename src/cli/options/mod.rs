//! This module defines the options that several commands share, and what they mean together.
//!
//! clap turns the doc comments of an options struct and of its fields into the text of `--help`. So
//! what a programmer needs to know about such a struct is in an ordinary comment.

mod board;
mod entrants;
mod hand_in;
mod history;
mod player_file;
mod players;
mod seats;
mod start;
mod with_command;

use std::num::IntErrorKind;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::game::{RuleFields, Rules};
use crate::parallel;

pub use board::{BoardArgs, board_option_hint, options_for_rules};
pub use entrants::{Entrant, EntrantArgs};
pub use history::{HistoryArg, OptionalHistoryArgs};
pub use players::{BotArgs, PlayerArg, TimeLimits, move_time_hint};
pub use seats::SeatArgs;
pub use start::{StartArgs, check_player_accepts_opening, parse_moves};

/// A `UsageError` says that the arguments are wrong in a way that clap cannot see, such as two options
/// that cannot go together. The program exits with the code for wrong usage.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

impl UsageError {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

/// Returns a parser that accepts any of the `values` by the word that `word_for` gives it, in either
/// letter case. The option that uses it must set `ignore_case`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    word_for: fn(&T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let words = values.iter().map(word_for);
    PossibleValuesParser::new(words).try_map(move |typed| {
        let found = values.iter().find(|value| word_for(value).eq_ignore_ascii_case(&typed));
        found.copied().ok_or("unknown word")
    })
}

/// Parses a whole number that is at least 1.
pub fn parse_positive(text: &str) -> Result<u64, String> {
    match text.parse::<u64>() {
        Ok(0) => Err("it must be at least 1".into()),
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            Err("the number is too large".into())
        }
        Err(_) => Err("it must be a whole number, such as 10".into()),
    }
}

/// A command whose output is not a table offers these values of `--format`.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

/// A command whose output has rows and columns offers these values of `--format`.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    Text,
    Json,
    Csv,
}

impl TableFormat {
    /// Returns the fields with which this format states the rules. CSV has every column, where JSON
    /// leaves out some fields that have their usual value.
    pub fn rule_fields(self, rules: Rules) -> RuleFields {
        match self {
            Self::Csv => rules.every_field(),
            Self::Text | Self::Json => rules.fields(),
        }
    }
}

#[derive(clap::Args)]
pub struct ThreadsArg {
    /// Use at most this many threads. Games between built-in players are the same on any number of
    /// threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    threads: Option<u64>,
}

impl ThreadsArg {
    /// Returns how many threads to use, which is never more than the machine has cores.
    pub fn count(&self) -> usize {
        self.count_up_to(parallel::core_count())
    }

    /// Returns how many threads to use for work in which one of them may be stuck for minutes. Even a
    /// machine with one core then gets a second thread.
    pub fn count_with_a_spare(&self) -> usize {
        self.count_up_to(parallel::core_count().max(2))
    }

    fn count_up_to(&self, most: usize) -> usize {
        match self.threads {
            Some(requested) => requested.min(most as u64) as usize,
            None => most,
        }
    }
}
