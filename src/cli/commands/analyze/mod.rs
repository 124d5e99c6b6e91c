//! `tictactoe analyze`: the value of every move in each position.

use std::ffi::OsString;
use std::io::{self, BufRead, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use serde::Serialize;

use crate::cli::console::{exit_on_signals, grid, input_lines, notice, write_json};
use crate::cli::options::{BoardArgs, Format, one_of, parse_moves};
use crate::engine::{Analysis, Cancel, Value, analyze, line_from};
use crate::game::{Cell, Labels, Mark, Outcome, Position, Rules};
use crate::notation::{NotationError, Splitter, names_a_forced_board, parse_position};

#[derive(clap::Args)]
pub struct Args {
    /// Top row first: ..o/.x./..., a list, or a grid [default: read from standard input]
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    /// Value the position after these moves, such as "4 0 8" or h8i9j10
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with = "positions")]
    moves: Option<String>,
    #[command(flatten)]
    board: BoardArgs,
    /// Who moves when the position leaves it open, and first in --moves
    #[arg(long, alias = "first", default_value = "x", ignore_case = true, value_parser = one_of(&Mark::BOTH, |mark| mark.word()))]
    turn: Mark,
    /// How to print; json is one object a line
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    exit_on_signals()?;
    let parse = |text: &str| anyhow::Ok(parse_position(text, args.board.fields(), args.turn)?);
    let (mut out, mut exit_code, mut gap) = (BufWriter::new(io::stdout()), ExitCode::SUCCESS, "");
    let mut answer = |kind: &str, number: u64, position: anyhow::Result<Position>| {
        let position = match position {
            Ok(position) => position,
            Err(error) => {
                notice(format_args!(
                    "error: {kind} {number}: {error}{}",
                    BoardArgs::remedy(&error)
                ));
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
    if let Some(moves) = &args.moves {
        let game = parse_moves(args.board.rules(Rules::CLASSIC)?, args.turn, moves)?;
        answer("position", 1, Ok(*game.position()))?;
    } else if args.positions.is_empty() {
        if io::stdin().is_terminal() {
            notice(
                "Type a position such as ..o/.x./..., or a grid and then an empty line. Ctrl-D ends.",
            );
        }
        let mut lines = input_lines().keeping_spaces();
        let is_ultimate = args.board.fields().ultimate.is_some();
        // Each of its rows would pass for a position of 3x3.
        let start = lines.reader().fill_buf().context("cannot read standard input")?;
        ensure!(
            is_ultimate || !names_a_forced_board(&String::from_utf8_lossy(start)),
            NotationError::PrintedUltimate
        );
        let mut splitter = Splitter::new(is_ultimate);
        while let Some(line) = lines.next_line().context("cannot read standard input")? {
            let pieces = match &line.text {
                Ok(text) => splitter.push(line.number, text),
                Err(_) => Vec::from_iter(splitter.finish()),
            };
            for (number, text) in pieces {
                answer("line", number, parse(&text))?;
            }
            if let Err(too_long) = line.text {
                answer("line", line.number, Err(too_long.into()))?;
            }
        }
        if let Some((number, text)) = splitter.finish() {
            answer("line", number, parse(&text))?;
        }
    }
    Ok(exit_code)
}

/// A position that begins with `-` would be taken for an option, so its dashes become dots.
pub fn undash(arguments: &mut [OsString]) {
    let is_analyze = arguments.get(1).is_some_and(|command| command == "analyze");
    let is_position = |text: &&str| {
        text.len() >= 9
            && text.starts_with('-')
            && text.chars().all(|c| "-xoXO._/, @012345678".contains(c))
    };
    for at in (2..arguments.len()).filter(|_| is_analyze) {
        if let Some(text) =
            arguments[at].to_str().filter(is_position).filter(|_| arguments[at - 1] != "--moves")
        {
            arguments[at] = text.replace('-', ".").into();
        }
    }
}

fn write_text(
    out: &mut impl Write,
    gap: &str,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    let (rules, value) = (position.rules(), analysis.value().unwrap_or(Value::Unknown));
    let labels = rules.labels();
    let is_large = labels != Labels::Numbers;
    write!(out, "{gap}{}: ", if is_large { rules.to_string() } else { position.to_string() })?;
    if let Some(outcome) = position.outcome() {
        writeln!(out, "game over, {outcome}")?;
        return write!(out, "{}", grid::plain(position));
    }
    let unit =
        value.plies().filter(|&plies| plies > 1).map_or("", |_| ", counting both sides' moves");
    writeln!(out, "{}, {value}{unit}", position.whose_move())?;
    let best = match value {
        Value::Unknown => {
            format!("Suggested (*): {}", labels.list(analysis.suggested.clone(), " "))
        }
        _ => format!("Best (*): {}", labels.list(analysis.best, " ")),
    };
    let is_starred = |cell| analysis.best.contains(cell) || analysis.suggested.contains(&cell);
    let star = |cell| if is_starred(cell) { "*" } else { "" };
    if !is_large {
        let note = |cell| match analysis.value_of(cell) {
            Some(Value::Unknown) | None => format!("?{}", star(cell)),
            Some(value) => format!("{value}{}", star(cell)),
        };
        return writeln!(out, "{}{best}", grid::noted(position, note));
    }
    writeln!(out, "{best}")?;
    write_findings(out, position, analysis)?;
    // A loss is worth showing only while it is the exception.
    let shows_losses = rules.cell_count() <= 30
        || position.target().is_some()
        || 2 * analysis.cells(Value::is_loss).len() < analysis.moves.len();
    let note = |cell| match analysis.value_of(cell).and_then(Value::known) {
        Some(value) if shows_losses || !value.is_loss() => value.brief() + star(cell),
        _ => star(cell).into(),
    };
    write!(out, "{}", grid::noted(position, note))
}

/// The forced line, or else the cells that stop a threat.
fn write_findings(
    out: &mut impl Write,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    let (labels, defences) = (position.rules().labels(), analysis.defences());
    let is_decided = analysis.value().and_then(Value::plies).is_some();
    if let Some(first) = analysis.best.iter().next().filter(|_| is_decided) {
        let line = line_from(position, first, &Cancel::default());
        writeln!(out, "Forced line: {}", labels.list(line, " "))?;
    } else if !defences.is_empty() {
        writeln!(out, "Every move loses but: {}", labels.list(defences, " "))?;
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
        let valued =
            |(cell, value): (Cell, Value)| Move { cell, value: value.word(), plies: value.plies() };
        Self {
            position: position.to_string(),
            turn: position.outcome().is_none().then(|| position.turn()),
            result: position.outcome(),
            value: analysis.value().map(Value::word),
            plies: analysis.value().and_then(Value::plies),
            moves: analysis.moves.iter().copied().map(valued).collect(),
        }
    }
}
