//! The verdicts of `check`: a row each for a class, or one player's in full.

use std::cmp::Reverse;
use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::mistake;
use crate::cli::commands::review::command_for;
use crate::cli::console::{table, write_json};
use crate::cli::options::{Entrant, TableFormat};
use crate::game::{Mark, Record, Rules};
use crate::players::BotFaultKind;
use crate::tournament::{Example, Sample, Verdict};

const COLUMNS: &str = "player,verdict,positions,right,asked,sampled,mistake.side,mistake.moves,\
    mistake.forfeit,loss.side,loss.moves,explanation";

/// A row for each entrant. Each is printed as soon as those before it have been.
pub struct Grades {
    entrants: Vec<Entrant>,
    verdicts: Vec<Option<Verdict>>,
    /// How many entrants have had their turn to be printed.
    passed: usize,
    has_heading: bool,
    format: TableFormat,
    rules: Rules,
}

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
    explanation: Option<String>,
}

#[derive(Serialize)]
struct ExampleGame {
    side: Mark,
    #[serde(flatten)]
    record: Record<'static>,
}

impl Grades {
    pub fn new(entrants: Vec<Entrant>, format: TableFormat, rules: Rules) -> Self {
        let verdicts = entrants.iter().map(|_| None).collect();
        Self { entrants, verdicts, passed: 0, has_heading: false, format, rules }
    }

    pub fn record(&mut self, entry: usize, verdict: Verdict) {
        self.verdicts[entry] = Some(verdict);
    }

    pub fn are_all_perfect(&self) -> bool {
        self.verdicts.iter().all(|verdict| verdict.as_ref().is_some_and(|it| it.mistake.is_none()))
    }

    /// Prints the next rows, up to the first that is not ready.
    pub fn write_ready(&mut self, out: &mut impl Write) -> io::Result<()> {
        while self.verdicts.get(self.passed).is_some_and(Option::is_some) {
            self.write_next(out)?;
        }
        Ok(())
    }

    /// Prints all the rows that are ready, and then the ranking.
    pub fn write_the_rest(&mut self, out: &mut impl Write) -> io::Result<()> {
        while self.passed < self.verdicts.len() {
            self.write_next(out)?;
        }
        let right = |verdict: &Option<Verdict>| Some(verdict.as_ref()?.everywhere?.0);
        let scores = self.entrants.iter().zip(&self.verdicts);
        let scores = scores.filter_map(|(entrant, verdict)| Some((right(verdict)?, &entrant.name)));
        let scores = scores.sorted_by_key(|&(right, _)| Reverse(right)).collect_vec();
        if matches!(self.format, TableFormat::Text) && scores.len() > 1 {
            writeln!(out, "\nRank  Right  Player")?;
            for (right, name) in &scores {
                let rank = 1 + scores.partition_point(|(other, _)| other > right);
                writeln!(out, "{rank:4}  {right:5}  {name}")?;
            }
        }
        let has_fault = self.verdicts.iter().flatten().any(|verdict| verdict.mistake.is_some());
        if matches!(self.format, TableFormat::Text) && self.entrants.len() > 1 && has_fault {
            writeln!(out, "\nFor a drawing of its fault and the reason, check a player alone.")?;
        }
        Ok(())
    }

    fn write_next(&mut self, out: &mut impl Write) -> io::Result<()> {
        let (entrant, verdict) = (&self.entrants[self.passed], &self.verdicts[self.passed]);
        self.passed += 1;
        let Some(verdict) = verdict else { return Ok(()) };
        let (report, is_first) = (Report::new(entrant, verdict), !self.has_heading);
        self.has_heading = true;
        match self.format {
            TableFormat::Json => write_json(out, &report),
            TableFormat::Csv if is_first => table::write_csv(out, COLUMNS, [report]),
            TableFormat::Csv => table::write_csv_rows(out, COLUMNS, [report]),
            TableFormat::Text if self.entrants.len() == 1 => {
                write_one(out, entrant, self.rules, verdict)
            }
            TableFormat::Text => self.write_row(out, &report, is_first),
        }
    }

    fn write_row(&self, out: &mut impl Write, report: &Report, is_first: bool) -> io::Result<()> {
        let names = self.entrants.iter().map(|entrant| entrant.name.width());
        let width = names.fold("Player".len(), usize::max);
        let mut write = |name: &str, verdict: &str, right: Option<String>, fault: &str| {
            let gap = " ".repeat(width - name.width());
            let right = right.map_or(String::new(), |right| format!("{right:12}  "));
            writeln!(out, "{}", format!("{name}{gap}  {verdict:7}  {right}{fault}").trim_end())
        };
        if is_first {
            write("Player", "Verdict", report.right.map(|_| "Right".into()), "First fault")?;
        }
        let right =
            report.right.zip(report.asked).map(|(right, all)| format!("{right:4} of {all}"));
        let doubt = if report.sampled { "None in a sample, which is no proof." } else { "" };
        write(report.player, report.verdict, right, report.explanation.as_deref().unwrap_or(doubt))
    }
}

impl<'a> Report<'a> {
    fn new(entrant: &'a Entrant, verdict: &Verdict) -> Self {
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
            sampled: verdict.sample.is_some(),
            verdict: word(verdict),
            right,
            asked,
            explanation: verdict.mistake.as_ref().map(|mistake| mistake::line(mistake, verdict)),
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

fn write_one(
    out: &mut impl Write,
    Entrant { name, player }: &Entrant,
    rules: Rules,
    verdict: &Verdict,
) -> io::Result<()> {
    let clean = format!(
        "in {} positions, as X and as O, it gave away no win and no draw",
        verdict.positions
    );
    match (&verdict.mistake, verdict.sample) {
        (None, None) => writeln!(out, "{name} is perfect on {rules}: {clean}.")?,
        (None, Some(sample)) => {
            let why = match sample {
                Sample::Varies => "it gave different answers to one question, and may have others",
                Sample::OneOrder => {
                    "on a board this large, each position is reached in only one order"
                }
            };
            writeln!(
                out,
                "{name} seems perfect on {rules}: {clean}.\nThis is a sample and no proof: {why}."
            )?;
        }
        (Some(mistake), _) => {
            match word(verdict) {
                _ if mistake.has_nothing_to_show() => write!(out, "{name} made no move. ")?,
                "late" => writeln!(out, "{name} was late, before it had made any mistake.")?,
                _ => writeln!(out, "{name} is not perfect on {rules}.")?,
            }
            mistake::write_in_full(out, mistake, verdict, player.is_bot())?;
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
    Ok(())
}
