//! The options that several commands share, and what they mean together.

mod board;
mod history;
mod players;
mod seats;
mod start;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::game::{RuleFields, Rules};

pub use board::BoardArgs;
pub use history::{HistoryArg, OptionalHistory};
pub use players::{BotArgs, Entrant, EntrantArgs, Forfeits, PlayerArg, remedy};
pub use seats::SeatArgs;
pub use start::{StartArgs, check_opening, parse_moves};

/// Options that each parse, but cannot go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Parses one of a type's own words, in either letter case. The option must set `ignore_case`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    word: fn(&T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(word)).try_map(move |given| {
        all.iter()
            .find(|value| word(value).eq_ignore_ascii_case(&given))
            .copied()
            .ok_or("unknown word")
    })
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// For output that has rows and columns.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    Text,
    Json,
    Csv,
}

impl TableFormat {
    /// CSV has every column, where JSON leaves out some fields that have their usual value.
    pub fn rule_fields(self, rules: Rules) -> RuleFields {
        if self == Self::Csv { rules.every_field() } else { rules.fields() }
    }
}

pub fn parse_positive(text: &str) -> Result<u64, String> {
    match text.parse::<u64>() {
        Ok(0) => Err("it must be at least 1".into()),
        parsed => parsed.map_err(|error| error.to_string()),
    }
}

#[derive(clap::Args)]
pub struct ThreadsArg {
    /// The most threads to use; it never changes a game between levels [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    threads: Option<u64>,
}

impl ThreadsArg {
    pub fn count(&self) -> usize {
        let cores = crate::parallel::cores();
        self.threads.map_or(cores, |threads| threads.min(cores as u64) as usize)
    }
}
