//! `tictactoe stats`: the saved record, as a table or as JSON.

use std::io::{self, Write};

use anyhow::Context;
use serde::Serialize;

use super::options::{Format, HistoryArg};
use super::{notice, write_json};
use crate::game::{Outcome, Rules};
use crate::history::{History, Pairing, Record};
use crate::series::Tally;
use crate::signals;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    history: HistoryArg,
    /// How to print; json is one object a line
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    rules: Rules,
    x: &'static str,
    o: &'static str,
    assisted: bool,
    #[serde(flatten)]
    tally: Tally,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    signals::exit_on_interrupt()?;
    let history =
        args.history.history().context("there is no data folder: name a file with --history")?;
    let record = read(&history).with_context(|| format!("cannot read {history}"))?;
    let (mut out, no_games) = (io::stdout(), format!("No finished games in {history} yet."));
    match args.format {
        Format::Text if record.is_empty() => writeln!(out, "{no_games}")?,
        Format::Json if record.is_empty() => notice(no_games),
        Format::Text => write_table(&mut out, &record)?,
        Format::Json => {
            for (Pairing { rules, x, o, assisted }, tally) in record.iter() {
                write_json(&mut out, &Row { rules, x: x.word(), o: o.word(), assisted, tally })?;
            }
        }
    }
    Ok(())
}

fn read(history: &History) -> io::Result<Record> {
    let mut record = Record::default();
    for line in history.read()? {
        match line? {
            Ok(entry) => record.add(&entry.saved),
            Err(skipped) => notice(format_args!("{history}: {skipped}")),
        }
    }
    Ok(record)
}

fn write_table(out: &mut impl Write, record: &Record) -> io::Result<()> {
    const WORD_COLUMNS: usize = 4;
    let header = ["Board", "X", "O", "Assisted", "Games", "X wins", "O wins", "Draws"];
    let mut rows = vec![header.map(String::from)];
    rows.extend(record.iter().map(|(Pairing { rules, x, o, assisted }, tally)| {
        let [x_wins, o_wins, draws] = Outcome::ALL
            .map(|outcome| format!("{} {:3.0}%", tally[outcome], tally.percent(outcome)));
        let (assisted, games) =
            (if assisted { "yes" } else { "no" }.into(), tally.games().to_string());
        [rules.to_string(), x.to_string(), o.to_string(), assisted, games, x_wins, o_wins, draws]
    }));
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..header.len()).map(width).collect();
    for row in &rows {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (text, &width))| {
            if column < WORD_COLUMNS {
                format!("{text:<width$}")
            } else {
                format!("{text:>width$}")
            }
        });
        writeln!(out, "{}", Vec::from_iter(cells).join("  "))?;
    }
    Ok(())
}
