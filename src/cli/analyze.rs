//! `tictactoe analyze`: the value of every move in each position.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Context;
use serde::Serialize;

use super::options::{Format, LineArgs, one_of};
use super::{LONGEST_LINE, grid, notice, write_json};
use crate::game::{Cell, Mark, Outcome, Position, parse_position};
use crate::players::{Analysis, Cancel, Value, analyze};
use crate::signals;
use crate::text::Lines;

/// Wider boards would not fit 80 columns.
const WIDEST_WITH_WORDS: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Top row first, such as ..o/.x./... [default: read from standard input, one a line]
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    #[command(flatten)]
    line: LineArgs,
    /// Who moves when the position leaves it open
    #[arg(long, default_value = "x", ignore_case = true, value_parser = one_of(&Mark::BOTH, Mark::word))]
    turn: Mark,
    /// How to print; json is one object a line
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    signals::exit_on_interrupt()?;
    let parse =
        |text: &str| anyhow::Ok(parse_position(text, args.line.win, args.line.misere, args.turn)?);
    let (mut out, mut exit_code, mut gap) = (BufWriter::new(io::stdout()), ExitCode::SUCCESS, "");
    let mut answer = |kind: &str, number: u64, position: anyhow::Result<Position>| {
        let position = match position {
            Ok(position) => position,
            Err(error) => {
                notice(format_args!("error: {kind} {number}: {error}"));
                exit_code = ExitCode::FAILURE;
                return Ok(());
            }
        };
        let analysis = analyze(&position, &Cancel::default(), |_| {});
        let written = match args.format {
            Format::Text => {
                write_text(&mut out, std::mem::replace(&mut gap, "\n"), &position, &analysis)
            }
            Format::Json => write_json(&mut out, &Report::new(&position, &analysis)),
        };
        // At once, for a program that waits for each answer before it asks again.
        written.and_then(|()| out.flush()).context("cannot write the analysis")
    };
    for (number, text) in (1..).zip(&args.positions) {
        answer("position", number, parse(text))?;
    }
    if args.positions.is_empty() {
        if io::stdin().is_terminal() {
            notice("Type a position such as ..o/.x./... on each line. Ctrl-D ends.");
        }
        let mut lines = Lines::new(io::stdin().lock(), LONGEST_LINE);
        while let Some(line) = lines.next_filled().context("cannot read standard input")? {
            answer(
                "line",
                line.number,
                line.text.map_err(Into::into).and_then(|text| parse(&text)),
            )?;
        }
    }
    Ok(exit_code)
}

fn write_text(
    out: &mut impl Write,
    gap: &str,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    write!(out, "{gap}{position}: ")?;
    match (position.outcome(), analysis.value()) {
        (Some(outcome), _) => writeln!(out, "game over, {outcome}")?,
        (None, value) => {
            writeln!(out, "{} to move, {}", position.turn(), value.unwrap_or(Value::Unknown))?
        }
    }
    let compact = position.rules().width() > WIDEST_WITH_WORDS;
    let note = |cell| {
        let star = if analysis.best.contains(cell) { "*" } else { "" };
        match analysis.value_of(cell) {
            Some(value) if compact || value == Value::Unknown => value.brief() + star,
            Some(value) => format!("{value}{star}"),
            None => if compact { "." } else { "" }.into(),
        }
    };
    if compact {
        grid::write_compact(out, position, note)?;
    } else {
        grid::write(out, position, note)?;
    }
    if position.outcome().is_none() {
        let label = if analysis.value() == Some(Value::Unknown) { "Suggested" } else { "Best" };
        let cells = Vec::from_iter(analysis.best.iter().map(|cell| cell.to_string()));
        writeln!(out, "{label} (*): {}", cells.join(" "))?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Report {
    position: String,
    turn: Option<Mark>,
    result: Option<Outcome>,
    value: Option<&'static str>,
    plies: Option<u16>,
    moves: Vec<Move>,
}

#[derive(Serialize)]
struct Move {
    cell: Cell,
    value: &'static str,
    plies: Option<u16>,
}

impl Report {
    fn new(position: &Position, analysis: &Analysis) -> Self {
        let valued = |&(cell, value): &(Cell, Value)| Move {
            cell,
            value: value.word(),
            plies: value.plies(),
        };
        Self {
            position: position.to_string(),
            turn: position.outcome().is_none().then(|| position.turn()),
            result: position.outcome(),
            value: analysis.value().map(Value::word),
            plies: analysis.value().and_then(Value::plies),
            moves: analysis.moves.iter().map(valued).collect(),
        }
    }
}
