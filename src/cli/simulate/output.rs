//! The simulator's formats: a game as a line, and the totals as JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;

use crate::cli::write_json;
use crate::game::{Mark, Outcome, Rules};
use crate::series::batch::{Batch, Listing};
use crate::series::{Odds, Played, Tally};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

impl Format {
    pub const fn header(self) -> &'static str {
        match self {
            Self::Csv => "game,first,moves,result\n",
            Self::Text | Self::Json => "",
        }
    }

    pub const fn listing(self) -> Listing {
        match self {
            Self::Text => write_text,
            Self::Json => |played, out| write_json(out, &played),
            Self::Csv => write_csv,
        }
    }
}

fn write_text(played: Played, out: &mut Vec<u8>) -> io::Result<()> {
    writeln!(out, "Game {}: {} started, {}", played.number, played.first, played.outcome)
}

fn write_csv(played: Played, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "{},{}", played.number, played.first.word())?;
    for (index, cell) in played.moves.iter().enumerate() {
        write!(out, "{}{cell}", if index == 0 { ',' } else { ' ' })?;
    }
    writeln!(out, ",{}", played.outcome.word())
}

#[derive(Serialize)]
struct Totals {
    #[serde(flatten)]
    rules: Rules,
    x: &'static str,
    o: &'static str,
    first: &'static str,
    rng: &'static str,
    seed: u64,
    start: u64,
    #[serde(flatten)]
    tally: Tally,
    exact: Option<Exact>,
}

#[derive(Serialize)]
struct Exact {
    x_wins: Box<RawValue>,
    o_wins: Box<RawValue>,
    draws: Box<RawValue>,
}

impl Exact {
    /// Ten decimals, which hides the rounding of the sums behind them.
    fn new(odds: Odds) -> serde_json::Result<Self> {
        let [x_wins, o_wins, draws] =
            Outcome::ALL.map(|outcome| RawValue::from_string(format!("{:.10}", odds[outcome])));
        Ok(Self { x_wins: x_wins?, o_wins: o_wins?, draws: draws? })
    }
}

pub fn write_totals(
    out: &mut impl Write,
    batch: &Batch,
    tally: Tally,
    exact: Option<Odds>,
) -> io::Result<()> {
    let setup = &batch.setup;
    let totals = Totals {
        rules: setup.rules,
        x: setup.players[Mark::X].word(),
        o: setup.players[Mark::O].word(),
        first: setup.first.word(),
        rng: setup.generator.word(),
        seed: setup.seed,
        start: batch.numbers.start(),
        tally,
        exact: exact.map(Exact::new).transpose()?,
    };
    write_json(out, &totals)
}
