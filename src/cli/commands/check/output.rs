//! The verdicts of `check`: a row each for a class, or one player's mistake in full.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use crate::cli::commands::review::command_for;
use crate::cli::console::{grid, table, write_json};
use crate::cli::options::{Entrant, TableFormat, remedy};
use crate::coach::{Mistake, review};
use crate::engine::Cancel;
use crate::game::{Mark, Record, Rules};
use crate::players::bot::gomocup_lines;
use crate::players::{BotFault, BotFaultKind};
use crate::text::printable;
use crate::tournament::{Example, Verdict};

const COLUMNS: &str = "player,verdict,positions,right,asked,sampled,mistake.side,mistake.moves,mistake.forfeit,loss.side,loss.moves";

#[derive(Serialize)]
struct Report<'a> {
    player: &'a str,
    positions: u64,

    mistake: Option<ExampleGame>,
    loss: Option<ExampleGame>,
    sampled: bool,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    right: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    asked: Option<usize>,
}

#[derive(Serialize)]
struct ExampleGame {
    side: Mark,
    #[serde(flatten)]
    record: Record<'static>,
}

impl<'a> Report<'a> {
    fn new((entrant, verdict): &'a (&Entrant, Verdict)) -> Self {
        let moves = |Example { side, game, .. }: &Example| ExampleGame {
            side: *side,
            record: Record::of(game),
        };
        let (right, asked) = verdict.everywhere.unzip();
        Self {
            player: &entrant.name,
            positions: verdict.positions,

            mistake: verdict.mistake.as_ref().map(moves),
            loss: verdict.loss.as_ref().map(moves),
            sampled: verdict.is_sampled,
            verdict: word(verdict),
            right,
            asked,
        }
    }
}

fn word(verdict: &Verdict) -> &'static str {
    match verdict.mistake.as_ref().map(|mistake| &mistake.fault) {
        None => "perfect",
        Some(None) => "mistake",
        Some(Some(fault)) if fault.kind == BotFaultKind::Late => "late",
        Some(Some(_)) => "forfeit",
    }
}

pub fn write(
    out: &mut impl Write,
    format: TableFormat,
    rules: Rules,
    checked: &[(&Entrant, Verdict)],
) -> io::Result<()> {
    let mut reports = checked.iter().map(Report::new);
    match (format, checked) {
        (TableFormat::Json, _) => reports.try_for_each(|report| write_json(out, &report)),
        (TableFormat::Csv, _) => table::write_csv(out, COLUMNS, reports),
        (TableFormat::Text, [(entrant, verdict)]) => write_one(out, entrant, rules, verdict),
        (TableFormat::Text, _) => write_class(out, checked),
    }
}

fn write_class(out: &mut impl Write, checked: &[(&Entrant, Verdict)]) -> io::Result<()> {
    let right = if checked[0].1.everywhere.is_some() { "Right" } else { "" };
    let mut rows = vec![["Player", "Verdict", right, "First fault"].map(String::from).to_vec()];
    for (entrant, verdict) in checked {
        let right = verdict.everywhere.map(|(right, asked)| format!("{right:4} of {asked}"));
        let fault = verdict.mistake.as_ref().map(explain);
        rows.push(vec![
            entrant.name.clone(),
            word(verdict).into(),
            right.unwrap_or_default(),
            fault.unwrap_or_default(),
        ]);
    }
    table::write_aligned(out, &rows, 4)
}

/// In one line.
fn explain(Example { game, fault, .. }: &Example) -> String {
    if let Some((notice, fault)) = game.forfeit_notice().zip(fault.as_ref()) {
        return notice + remedy(fault);
    }
    let review = review(&game.clone().with_opening(game.moves().len() - 1), &Cancel::default());
    review.mistakes.last().map_or_else(|| review.summary(game), Mistake::sentence)
}

fn write_one(
    out: &mut impl Write,
    Entrant { name, player }: &Entrant,
    rules: Rules,
    verdict: &Verdict,
) -> io::Result<()> {
    match &verdict.mistake {
        None => {
            let scope = format!("in {} positions, as X and as O", verdict.positions);
            writeln!(
                out,
                "{name} is perfect on {rules}: {scope}, it gave away no win and no draw."
            )?;
        }
        Some(mistake @ Example { side, game, fault }) => {
            if word(verdict) == "late" {
                writeln!(
                    out,
                    "{name} was late, before it had made any mistake. {}.",
                    explain(mistake)
                )?;
            } else if game.moves().is_empty() {
                writeln!(out, "{name} made no move. {}", explain(mistake))?;
            } else {
                writeln!(
                    out,
                    "{name} is not perfect on {rules}. The shortest game that shows it, as {side}:\n"
                )?;
                writeln!(
                    out,
                    "{}\n{}\n  {}",
                    grid::plain(game.position()),
                    explain(mistake),
                    command_for(game)
                )?;
            }
            if player.is_bot() && fault.as_ref().is_none_or(|fault| !fault.is_at_start) {
                write_exchange(out, mistake, verdict.seems_to_swap)?;
            }
            if let Some(BotFault { last_words, .. }) =
                fault.as_ref().filter(|fault| fault.last_words.len() > 1)
            {
                writeln!(out, "\nThe end of its standard error:")?;
                last_words.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
            }
        }
    }
    if let Some(Example { side, game, .. }) =
        verdict.loss.as_ref().filter(|&loss| Some(loss) != verdict.mistake.as_ref())
    {
        writeln!(out, "\nThe shortest game that it loses, as {side}:\n  {}", command_for(game))?;
        if let Some(cause) = game.forfeit_cause() {
            writeln!(out, "It forfeited: {cause}")?;
        }
    }
    if let Some((right, asked)) = verdict.everywhere {
        writeln!(out, "\nOf all {asked} positions, it was right in {right}.")?;
    }
    if verdict.is_sampled && verdict.mistake.as_ref().is_none_or(|mistake| mistake.fault.is_none())
    {
        writeln!(
            out,
            "\nEach position was asked once, so a player that rolls dice was only sampled."
        )?;
    }
    Ok(())
}

/// The mistake in the protocol's own terms.
fn write_exchange(out: &mut impl Write, mistake: &Example, seems_to_swap: bool) -> io::Result<()> {
    let point = |cell| gomocup_lines::point(mistake.game.rules(), cell);
    writeln!(
        out,
        "\nIt was sent:  {}",
        gomocup_lines::question(&mistake.question()).lines().join("  ")
    )?;
    match (&mistake.fault, mistake.game.moves().last()) {
        (Some(BotFault { kind: BotFaultKind::Illegal(column, row), .. }), _) => {
            writeln!(out, "It answered:  {column},{row}")?
        }
        (None, Some(&cell)) => writeln!(out, "It answered:  {}", point(cell))?,
        _ => {}
    }
    writeln!(out, "Right was:    {}", mistake.right_moves().iter().map(point).join(" or "))?;
    writeln!(
        out,
        "A cell is column,row from 0 at the top left. 1 marks its own, and 2 the other's."
    )?;
    if seems_to_swap {
        writeln!(
            out,
            "With rows and columns swapped, every answer so far would be right: print the column first."
        )?;
    }
    Ok(())
}
