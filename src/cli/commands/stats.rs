//! `tictactoe stats`: the saved record, as a table or as data.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;
use serde::Serialize;

use crate::cli::console::{exit_on_signals, notice, table, write_json};
use crate::cli::options::{HistoryArg, TableFormat as Format};
use crate::game::{Outcome, RuleFields};
use crate::history::{AllTimeTallies, History, Pairing};
use crate::play::Tally;
use crate::players::Name;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    history: HistoryArg,
    /// How to print; json is one object a line
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

const COLUMNS: &str = "x,o,assisted,games,x_wins,o_wins,draws";

#[derive(Serialize)]
struct Row {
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

pub fn run(args: &Args) -> anyhow::Result<()> {
    exit_on_signals()?;
    let history = args.history.required()?;
    history.recover_drafts();
    let record = read(&history).with_context(|| format!("cannot read {history}"))?;
    let (mut out, no_games) = (io::stdout(), format!("No finished games in {history} yet."));
    let rows =
        record.iter().map(|(Pairing { rules, x, o, x_name, o_name, assisted }, tally)| Row {
            rules: args.format.rule_fields(rules),
            x: x.to_string(),
            o: o.to_string(),
            x_name,
            o_name,
            assisted,
            tally,
        });
    if record.is_empty() && args.format != Format::Text {
        notice(&no_games);
    }
    match args.format {
        Format::Text if record.is_empty() => writeln!(out, "{no_games}")?,
        Format::Text => write_table(&mut out, &record)?,
        Format::Json => rows.into_iter().try_for_each(|row| write_json(&mut out, &row))?,
        Format::Csv => {
            table::write_csv(&mut out, &(RuleFields::columns(COLUMNS) + ",x_name,o_name"), rows)?
        }
    }
    Ok(())
}

fn read(history: &History) -> io::Result<AllTimeTallies> {
    let mut record = AllTimeTallies::default();
    for line in history.read()? {
        match line? {
            Ok(entry) => record.add(&entry.saved),
            Err(skipped) => notice(format_args!("{history}: {skipped}")),
        }
    }
    Ok(record)
}

fn write_table(out: &mut impl Write, record: &AllTimeTallies) -> io::Result<()> {
    let header = ["Board", "X", "O", "Assisted", "Games", "X wins", "O wins", "Draws"];
    let mut rows = vec![header.map(String::from).to_vec()];
    rows.extend(record.iter().map(|(Pairing { rules, x, o, x_name, o_name, assisted }, tally)| {
        let aid = if assisted { "yes" } else { "no" };
        let [x, o] = [(x, x_name), (o, o_name)]
            .map(|(player, name)| name.get().map_or(player.to_string(), String::from));
        let words: [&dyn Display; 5] = [&rules, &x, &o, &aid, &tally.games()];
        let share = |outcome| format!("{} {:3.0}%", tally[outcome], tally.percent(outcome));
        words.map(ToString::to_string).into_iter().chain(Outcome::ALL.map(share)).collect()
    }));
    table::write_aligned(out, &rows, 4)
}
