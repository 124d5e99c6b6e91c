//! `tictactoe analyze`: the value of every move in each position.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Context;
use serde::Serialize;

use super::options::{Format, LineArgs, one_of};
use super::{LONGEST_LINE, grid, notice, write_json};
use crate::game::{Cell, Labels, Mark, Outcome, Position, Variant, parse_position};
use crate::players::{Analysis, Cancel, Value, analyze, line_from};
use crate::signals;
use crate::text::Lines;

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
    let parse = |text: &str| {
        anyhow::Ok(parse_position(text, args.line.variant(Variant::ORDINARY), args.turn)?)
    };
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
    let (rules, value) = (position.rules(), analysis.value().unwrap_or(Value::Unknown));
    let is_large = grid::labels(rules) != Labels::Numbers;
    write!(out, "{gap}{}: ", if is_large { rules.to_string() } else { position.to_string() })?;
    if let Some(outcome) = position.outcome() {
        writeln!(out, "game over, {outcome}")?;
        return grid::write(out, position, |_| String::new());
    }
    writeln!(out, "{} to move, {value}", position.turn())?;
    let best = match value {
        Value::Unknown => format!(
            "Suggested (*): {}",
            grid::cell_list(rules, analysis.suggested.iter().copied(), " ")
        ),
        _ => format!("Best (*): {}", grid::cell_list(rules, analysis.best.iter(), " ")),
    };
    let is_starred = |cell| analysis.best.contains(cell) || analysis.suggested.contains(&cell);
    let star = |cell| if is_starred(cell) { "*" } else { "" };
    if !is_large {
        grid::write(out, position, |cell| match analysis.value_of(cell) {
            Some(Value::Unknown) | None => format!("?{}", star(cell)),
            Some(value) => format!("{value}{}", star(cell)),
        })?;
        return writeln!(out, "{best}");
    }
    writeln!(out, "{best}")?;
    write_findings(out, position, analysis)?;
    // A loss is worth showing only while it is the exception.
    let shows_losses =
        rules.cell_count() <= 30 || 2 * analysis.cells(Value::is_loss).len() < analysis.moves.len();
    grid::write(out, position, |cell| match analysis.value_of(cell) {
        Some(value) if value != Value::Unknown && (shows_losses || !value.is_loss()) => {
            value.brief() + star(cell)
        }
        _ => star(cell).into(),
    })
}

/// The forced line, or else the cells that stop a threat.
fn write_findings(
    out: &mut impl Write,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    let (rules, defences) = (position.rules(), analysis.defences());
    if let Some(first) =
        analysis.best.iter().next().filter(|_| analysis.value().and_then(Value::plies).is_some())
    {
        let line = line_from(position, first, &Cancel::default());
        writeln!(out, "Forced line: {}", grid::cell_list(rules, line.into_iter(), " "))?;
    } else if !defences.is_empty() {
        writeln!(out, "Every move loses but: {}", grid::cell_list(rules, defences.iter(), " "))?;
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
