//! `tictactoe stats` prints the results of all the saved games, as a table or as data. There is a row
//! for each pairing, which is a board and a pair of players.

use std::io::{self, Write};

use anyhow::Context;
use serde::Serialize;

use crate::cli::console::{exit_on_signals, print_notice, table, write_json_line};
use crate::cli::options::{HistoryArg, TableFormat};
use crate::game::{Outcome, RuleFields};
use crate::history::{AllTimeTallies, History, Pairing};
use crate::play::Tally;
use crate::players::{Name, Player};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    history: HistoryArg,
    /// Choose the format of the output. With json, each line is one JSON object
    #[arg(long, default_value = "text", ignore_case = true)]
    format: TableFormat,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    exit_on_signals()?;
    let history = args.history.require()?;
    history.recover_drafts();
    let tallies = read_tallies(&history).with_context(|| format!("cannot read {history}"))?;

    let mut out = io::stdout();
    if tallies.is_empty() {
        let message = format!("There are no finished games in {history} yet.");
        if args.format == TableFormat::Text {
            writeln!(out, "{message}")?;
            return Ok(());
        }
        print_notice(message);
    }

    match args.format {
        TableFormat::Text => write_text(&mut out, &tallies)?,
        TableFormat::Json => write_json(&mut out, &tallies)?,
        TableFormat::Csv => write_csv(&mut out, &tallies)?,
    }
    Ok(())
}

/// Counts the finished games in the history. A line that cannot be used is reported and skipped.
fn read_tallies(history: &History) -> io::Result<AllTimeTallies> {
    let mut tallies = AllTimeTallies::default();
    for line in history.read()? {
        match line? {
            Ok(entry) => tallies.add(&entry.saved),
            Err(skipped) => print_notice(format_args!("{history}: {skipped}")),
        }
    }
    Ok(tallies)
}

fn write_text(out: &mut impl Write, tallies: &AllTimeTallies) -> io::Result<()> {
    const HEADINGS: [&str; 8] =
        ["Board", "X", "O", "Assisted", "Games", "X wins", "O wins", "Draws"];
    const LEFT_ALIGNED_COLUMNS: usize = 4;

    let mut rows = vec![HEADINGS.map(String::from).to_vec()];
    for (pairing, tally) in tallies.iter() {
        rows.push(text_row(&pairing, tally));
    }
    table::write_aligned(out, &rows, LEFT_ALIGNED_COLUMNS)
}

fn text_row(pairing: &Pairing, tally: Tally) -> Vec<String> {
    let assisted = if pairing.assisted { "yes" } else { "no" };
    let mut row = vec![
        pairing.rules.to_string(),
        name_or_player(&pairing.x_name, &pairing.x),
        name_or_player(&pairing.o_name, &pairing.o),
        assisted.to_string(),
        tally.games().to_string(),
    ];
    for outcome in Outcome::ALL {
        row.push(format!("{} {:3.0}%", tally[outcome], tally.percent(outcome)));
    }
    row
}

/// Returns the person's name if they have one, and otherwise the kind of player, such as `human`.
fn name_or_player(name: &Name, player: &Player) -> String {
    match name.as_text() {
        Some(name) => name.to_string(),
        None => player.to_string(),
    }
}

fn write_json(out: &mut impl Write, tallies: &AllTimeTallies) -> io::Result<()> {
    for (pairing, tally) in tallies.iter() {
        let report = PairingReport::new(pairing, tally, TableFormat::Json);
        write_json_line(out, &report)?;
    }
    Ok(())
}

fn write_csv(out: &mut impl Write, tallies: &AllTimeTallies) -> io::Result<()> {
    let mut columns = RuleFields::csv_header("x,o,assisted,games,x_wins,o_wins,draws");
    columns += ",x_name,o_name";

    let reports =
        tallies.iter().map(|(pairing, tally)| PairingReport::new(pairing, tally, TableFormat::Csv));
    table::write_csv(out, &columns, reports)
}

/// A `PairingReport` holds the fields that JSON and CSV give for one pairing.
#[derive(Serialize)]
struct PairingReport {
    #[serde(flatten)]
    rules: RuleFields,
    x: String,
    o: String,
    #[serde(skip_serializing_if = "Name::is_empty")]
    x_name: Name,
    #[serde(skip_serializing_if = "Name::is_empty")]
    o_name: Name,
    assisted: bool,
    #[serde(flatten)]
    tally: Tally,
}

impl PairingReport {
    fn new(pairing: Pairing, tally: Tally, format: TableFormat) -> Self {
        Self {
            rules: format.rule_fields(pairing.rules),
            x: pairing.x.to_string(),
            o: pairing.o.to_string(),
            x_name: pairing.x_name,
            o_name: pairing.o_name,
            assisted: pairing.assisted,
            tally,
        }
    }
}
