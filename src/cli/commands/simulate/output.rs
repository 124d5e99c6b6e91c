//! This module writes the output of `simulate` in each format: a line for each game, and the totals.
//!
//! The functions that write one game run millions of times a second, so they must stay cheap.
//!
//! A *batch* is a range of numbered games that are played under the same rules and players. A
//! *tally* counts how many games had each result.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;

use crate::cli::console::{table, write_json_line};
use crate::cli::options::TableFormat;
use crate::game::{Cell, Mark, Outcome, Record, RuleFields, Rules};
use crate::play::{GameNumbers, Setup, Tally};
use crate::simulation::{Batch, FinishedGame, GameWriter, Odds};

/// A pipe takes a write of up to this many bytes whole or not at all.
const PIPE_BUF: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

const SUMMARY_CSV_COLUMNS: &str = "x,o,first,moves,rng,seed,start,games,x_wins,o_wins,draws,\
    low.x_wins,high.x_wins,low.o_wins,high.o_wins,low.draws,high.draws,\
    exact.x_wins,exact.o_wins,exact.draws";

/// The exact odds get this many decimals, which hide the rounding of the sums behind them.
const EXACT_DECIMALS: usize = 10;
const INTERVAL_DECIMALS: usize = 6;

/// Writes the line that goes before the games, in a format that has one.
pub fn write_games_heading(out: &mut impl Write, format: TableFormat) -> io::Result<()> {
    match format {
        TableFormat::Csv => writeln!(out, "game,first,moves,result"),
        TableFormat::Text | TableFormat::Json => Ok(()),
    }
}

/// Returns the function that writes one game as a line in this format.
pub const fn game_writer(format: TableFormat) -> GameWriter {
    match format {
        TableFormat::Text => write_game_as_text,
        TableFormat::Json => write_game_as_json,
        TableFormat::Csv => write_game_as_csv,
    }
}

pub fn write_game_as_text(
    _setup: &Setup,
    played: FinishedGame,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let FinishedGame { number, first, outcome, .. } = played;
    let ending = if played.forfeit.is_some() { " by forfeit" } else { "" };
    writeln!(out, "Game {number}: {first} started, {outcome}{ending}")
}

fn write_game_as_json(setup: &Setup, played: FinishedGame, out: &mut Vec<u8>) -> io::Result<()> {
    #[derive(Serialize)]
    struct GameReport<'a> {
        game: u64,
        #[serde(flatten)]
        record: Record<'a>,
    }

    let mut record = played.record(setup);
    // A game states its rules only if they are not the classic ones.
    if setup.rules == Rules::CLASSIC {
        record.rules = RuleFields::default();
    }
    write_json_line(out, &GameReport { game: played.number, record })
}

fn write_game_as_csv(_setup: &Setup, played: FinishedGame, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "{},{},", played.number, played.first.as_str())?;
    for (index, cell) in played.moves.iter().enumerate() {
        if index > 0 {
            out.push(b' ');
        }
        write!(out, "{cell}")?;
    }
    writeln!(out, ",{}", played.outcome.as_str())
}

/// Writes the text a few whole lines at a time. Each piece is so short that a pipe takes all of it or
/// none, so an interrupt cannot tear a line.
pub fn write_whole_lines(out: &mut impl Write, text: &[u8]) -> io::Result<()> {
    let mut remaining = text;
    while !remaining.is_empty() {
        let (piece, rest) = remaining.split_at(first_piece_length(remaining));
        out.write_all(piece)?;
        remaining = rest;
    }
    Ok(())
}

/// Returns the length of as many whole lines at the start of the text as fit in [`PIPE_BUF`]. If not
/// even the first line fits, it returns the length of that line.
fn first_piece_length(text: &[u8]) -> usize {
    let bytes_that_fit = &text[..text.len().min(PIPE_BUF)];
    if let Some(last_newline) = bytes_that_fit.iter().rposition(|&byte| byte == b'\n') {
        return last_newline + 1;
    }
    match text.iter().position(|&byte| byte == b'\n') {
        Some(first_newline) => first_newline + 1,
        None => text.len(),
    }
}

/// Writes the totals of a batch. As JSON or CSV only a summary has totals, since they would not fit
/// in a list of games.
pub fn write_totals(
    out: &mut impl Write,
    format: TableFormat,
    batch: &Batch,
    tally: Tally,
) -> io::Result<()> {
    let lists_games = batch.game_writer.is_some();
    match format {
        TableFormat::Text => write_totals_as_text(out, batch, tally),
        TableFormat::Json | TableFormat::Csv if lists_games => Ok(()),
        TableFormat::Json => {
            let report = SummaryReport::new(batch, tally, format)?;
            write_json_line(out, &report)
        }
        TableFormat::Csv => {
            let report = SummaryReport::new(batch, tally, format)?;
            table::write_csv(out, &RuleFields::csv_header(SUMMARY_CSV_COLUMNS), [report])
        }
    }
}

/// Writes how often each result came up. Beside it go its exact odds if they are known, and in a
/// summary its 95% interval.
fn write_totals_as_text(out: &mut impl Write, batch: &Batch, tally: Tally) -> io::Result<()> {
    let is_summary = batch.game_writer.is_none();
    let odds = exact_odds(batch, tally);

    let follows_games = !is_summary && tally.games() > 0;
    if follows_games {
        writeln!(out)?;
    }

    tally.write(out, batch.setup.seed, |outcome| {
        let mut remark = String::new();
        if let Some(odds) = odds {
            remark += &format!("  exact {}", as_percent(odds[outcome]));
        }
        if is_summary {
            let (low, high) = tally.confidence_interval(outcome);
            remark += &format!("  95% interval {} to {}", as_percent(low), as_percent(high));
        }
        remark
    })
}

fn as_percent(share: f64) -> String {
    format!("{:5.1}%", 100.0 * share)
}

/// Returns the exact odds for the games that were really played, if the odds can be worked out.
fn exact_odds(batch: &Batch, tally: Tally) -> Option<Odds> {
    let played_games = GameNumbers::new(batch.numbers.start(), tally.games());
    Odds::for_games(&batch.setup, played_games)
}

/// A `SummaryReport` holds the fields that JSON and CSV give for `--summary`.
#[derive(Serialize)]
struct SummaryReport<'a> {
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
    /// This is the lower end of each result's 95% interval.
    low: Shares,
    /// This is the upper end of each result's 95% interval.
    high: Shares,
}

impl<'a> SummaryReport<'a> {
    fn new(batch: &'a Batch, tally: Tally, format: TableFormat) -> serde_json::Result<Self> {
        let setup = &batch.setup;

        let exact = match exact_odds(batch, tally) {
            Some(odds) => Some(Shares::new(EXACT_DECIMALS, |outcome| odds[outcome])?),
            None => None,
        };
        let low = Shares::new(INTERVAL_DECIMALS, |outcome| tally.confidence_interval(outcome).0)?;
        let high = Shares::new(INTERVAL_DECIMALS, |outcome| tally.confidence_interval(outcome).1)?;

        Ok(Self {
            rules: format.rule_fields(setup.rules),
            x: setup.players[Mark::X].to_string(),
            o: setup.players[Mark::O].to_string(),
            first: setup.first.into_str(),
            moves: &setup.opening,
            rng: setup.generator.into_str(),
            seed: setup.seed,
            start: batch.numbers.start(),
            tally,
            exact,
            low,
            high,
        })
    }
}

/// `Shares` hold a number from 0 to 1 for each result. The numbers are already JSON text, so that they
/// keep a fixed count of decimals.
#[derive(Serialize)]
struct Shares {
    x_wins: Box<RawValue>,
    o_wins: Box<RawValue>,
    draws: Box<RawValue>,
}

impl Shares {
    fn new(decimals: usize, share_of: impl Fn(Outcome) -> f64) -> serde_json::Result<Self> {
        Ok(Self {
            x_wins: json_number(share_of(Outcome::XWins), decimals)?,
            o_wins: json_number(share_of(Outcome::OWins), decimals)?,
            draws: json_number(share_of(Outcome::Draw), decimals)?,
        })
    }
}

fn json_number(number: f64, decimals: usize) -> serde_json::Result<Box<RawValue>> {
    RawValue::from_string(format!("{number:.decimals$}"))
}
