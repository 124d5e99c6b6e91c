//! The simulator's formats: a game as a line, and the totals.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;

use crate::cli::console::{table, write_json};
use crate::cli::options::TableFormat as Format;
use crate::game::{Cell, Mark, Outcome, Record, RuleFields, Rules};
use crate::play::{Numbers, Setup, Tally};
use crate::simulation::{Batch, Listing, Odds, Played};

const TOTALS_COLUMNS: &str = "x,o,first,moves,rng,seed,start,games,x_wins,o_wins,draws,\
    low.x_wins,high.x_wins,low.o_wins,high.o_wins,low.draws,high.draws,exact.x_wins,exact.o_wins,exact.draws";

pub const fn header(format: Format) -> &'static str {
    match format {
        Format::Csv => "game,first,moves,result\n",
        Format::Text | Format::Json => "",
    }
}

pub const fn listing(format: Format) -> Listing {
    match format {
        Format::Text => write_text,
        Format::Json => write_line_of_json,
        Format::Csv => write_csv,
    }
}

/// Writes pieces so short that a pipe takes each whole or not at all, so that an interrupt cannot
/// tear a line.
pub fn write_whole_lines(out: &mut impl Write, mut text: &[u8]) -> io::Result<()> {
    const PIPE_BUF: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };
    while !text.is_empty() {
        let is_end = |&byte: &u8| byte == b'\n';
        let fitting = text[..text.len().min(PIPE_BUF)].iter().rposition(is_end);
        let last = fitting.or_else(|| text.iter().position(is_end)).unwrap_or(text.len() - 1);
        out.write_all(&text[..=last])?;
        text = &text[last + 1..];
    }
    Ok(())
}

fn write_line_of_json(setup: &Setup, played: Played, out: &mut Vec<u8>) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        game: u64,
        #[serde(flatten)]
        record: Record<'a>,
    }
    let mut record = played.record(setup);
    if setup.rules == Rules::CLASSIC {
        record.rules = RuleFields::default();
    }
    write_json(out, &Line { game: played.number, record })
}

fn write_text(_: &Setup, played: Played, out: &mut Vec<u8>) -> io::Result<()> {
    let how = if played.forfeit.is_some() { " by forfeit" } else { "" };
    writeln!(out, "Game {}: {} started, {}{how}", played.number, played.first, played.outcome)
}

fn write_csv(_: &Setup, played: Played, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "{},{},", played.number, played.first.word())?;
    for (index, cell) in played.moves.iter().enumerate() {
        write!(out, "{}{cell}", if index == 0 { "" } else { " " })?;
    }
    writeln!(out, ",{}", played.outcome.word())
}

#[derive(Serialize)]
struct Totals<'a> {
    #[serde(flatten)]
    rules: RuleFields,
    x: String,
    o: String,
    first: &'static str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    moves: &'a [Cell],
    rng: &'static str,
    seed: u64,
    start: u64,
    #[serde(flatten)]
    tally: Tally,
    exact: Option<Shares>,
    /// The ends of each share's 95% interval.
    low: Shares,
    high: Shares,
}

#[derive(Serialize)]
struct Shares {
    x_wins: Box<RawValue>,
    o_wins: Box<RawValue>,
    draws: Box<RawValue>,
}

impl Shares {
    fn new(decimals: usize, share: impl Fn(Outcome) -> f64) -> serde_json::Result<Self> {
        let [x_wins, o_wins, draws] = Outcome::ALL
            .map(|outcome| RawValue::from_string(format!("{:.decimals$}", share(outcome))));
        Ok(Self { x_wins: x_wins?, o_wins: o_wins?, draws: draws? })
    }
}

/// The totals of a run. Only a summary has them as data, and with intervals.
pub fn write_totals(
    out: &mut impl Write,
    format: Format,
    batch: &Batch,
    tally: Tally,
) -> io::Result<()> {
    let (setup, is_summary) = (&batch.setup, batch.listing.is_none());
    if !is_summary && format != Format::Text {
        return Ok(());
    }
    let exact = Odds::of(setup, Numbers::new(batch.numbers.start(), tally.games()));
    let totals = Totals {
        rules: format.rule_fields(setup.rules),
        x: setup.players[Mark::X].to_string(),
        o: setup.players[Mark::O].to_string(),
        first: setup.first.into_str(),
        moves: &setup.opening,
        rng: setup.generator.into_str(),
        seed: setup.seed,
        start: batch.numbers.start(),
        tally,
        // Ten decimals hide the rounding of the sums behind them.
        exact: exact.map(|odds| Shares::new(10, |outcome| odds[outcome])).transpose()?,
        low: Shares::new(6, |outcome| tally.interval(outcome).0)?,
        high: Shares::new(6, |outcome| tally.interval(outcome).1)?,
    };
    let more = |outcome| {
        let (low, high) = tally.interval(outcome);
        let exact = exact.map(|odds| format!("  exact {:5.1}%", 100.0 * odds[outcome]));
        let interval = is_summary
            .then(|| format!("  95% interval {:5.1}% to {:5.1}%", 100.0 * low, 100.0 * high));
        exact.into_iter().chain(interval).collect()
    };
    match format {
        Format::Json => write_json(out, &totals),
        Format::Csv => table::write_csv(out, &RuleFields::columns(TOTALS_COLUMNS), [totals]),
        Format::Text if is_summary || tally.games() == 0 => tally.write(out, setup.seed, more),
        Format::Text => writeln!(out).and_then(|()| tally.write(out, setup.seed, more)),
    }
}
