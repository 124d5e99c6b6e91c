//! This module prints the verdicts of `check`: a row for each of several players, or one player's in full.
//!
//! These words are used here:
//!
//! - An *entrant* is one of the players that were listed on the command line.
//! - A *verdict* is what the check found out about one player.
//! - A move is *right* if it keeps the win or the draw that the position is worth. A *mistake* is
//!   any other reply.
//! - A bot *forfeits*, and so loses, when it fails to give a legal move in time.

use std::cmp::Reverse;
use std::io::{self, Write};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::mistake::{explain_in_one_line, write_full_explanation};
use crate::cli::commands::review::review_command;
use crate::cli::console::{table, write_json_line};
use crate::cli::options::{Entrant, TableFormat};
use crate::game::{Mark, Record, Rules};
use crate::players::BotFaultKind;
use crate::tournament::{AllPositionsScore, CheckedGame, Verdict, WhyGivenUp, WhySampled};

const CSV_COLUMNS: &str = "player,verdict,positions,right,asked,sampled,\
    mistake.side,mistake.moves,mistake.forfeit,loss.side,loss.moves,explanation";

/// A `VerdictTable` collects the entrants' verdicts in any order, and prints them in the entrants' order.
pub struct VerdictTable {
    entrants: Vec<Entrant>,
    /// Each entrant has a place here, which is `None` until its check has ended.
    verdicts: Vec<Option<Verdict>>,
    /// The entrants before this index have had their turn to be printed.
    next_to_print: usize,
    has_printed_any: bool,
    format: TableFormat,
    rules: Rules,
}

impl VerdictTable {
    pub fn new(entrants: Vec<Entrant>, format: TableFormat, rules: Rules) -> Self {
        let verdicts = entrants.iter().map(|_| None).collect();
        Self { entrants, verdicts, next_to_print: 0, has_printed_any: false, format, rules }
    }

    pub fn record(&mut self, entrant_index: usize, verdict: Verdict) {
        self.verdicts[entrant_index] = Some(verdict);
    }

    /// Returns whether every entrant has a verdict, and none of them has a mistake.
    pub fn are_all_perfect(&self) -> bool {
        self.verdicts.iter().all(|verdict| match verdict {
            Some(verdict) => verdict.mistake.is_none(),
            None => false,
        })
    }

    /// Writes the rows that have not been written yet, up to the first entrant that has no verdict.
    pub fn write_ready_rows(&mut self, out: &mut impl Write) -> io::Result<()> {
        while let Some(Some(_verdict)) = self.verdicts.get(self.next_to_print) {
            self.write_next_row(out)?;
        }
        Ok(())
    }

    /// Writes all the remaining rows, passing over any entrant that has no verdict, and then whatever
    /// follows the rows.
    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        while self.next_to_print < self.entrants.len() {
            self.write_next_row(out)?;
        }
        if self.format != TableFormat::Text {
            return Ok(());
        }

        self.write_ranking(out)?;

        let has_mistake = self.verdicts.iter().flatten().any(|verdict| verdict.mistake.is_some());
        if has_mistake && self.entrants.len() > 1 {
            writeln!(
                out,
                "\nTo see a player's fault drawn and explained, check that player alone."
            )?;
        }
        Ok(())
    }

    /// Writes the next entrant's verdict if it has one, and moves on to the entrant after it.
    fn write_next_row(&mut self, out: &mut impl Write) -> io::Result<()> {
        let index = self.next_to_print;
        self.next_to_print += 1;

        let entrant = &self.entrants[index];
        let Some(verdict) = &self.verdicts[index] else {
            return Ok(());
        };
        let report = VerdictReport::new(entrant, verdict);

        let needs_heading = !self.has_printed_any;
        self.has_printed_any = true;

        match self.format {
            TableFormat::Json => write_json_line(out, &report),
            TableFormat::Csv => {
                if needs_heading {
                    table::write_csv_heading(out, CSV_COLUMNS)?;
                }
                table::write_csv_rows(out, CSV_COLUMNS, [report])
            }
            TableFormat::Text if self.entrants.len() == 1 => {
                write_full_verdict(out, entrant, verdict, self.rules)
            }
            TableFormat::Text => {
                if needs_heading {
                    self.write_text_row(out, &TextRow::heading_for(&report))?;
                }
                self.write_text_row(out, &TextRow::of(&report))
            }
        }
    }

    /// Writes one row of the table as text. Rows are written before the later ones are known, so only
    /// the column of names can be fitted to its contents.
    fn write_text_row(&self, out: &mut impl Write, row: &TextRow) -> io::Result<()> {
        let longest_name = self.entrants.iter().map(|entrant| entrant.name.width()).max();
        let name_width = longest_name.unwrap_or(0).max(TextRow::NAME_HEADING.len());
        let padding = " ".repeat(name_width - row.name.width());

        // The widths fit the longest verdict, `perfect`, and the longest count, `4520 of 4520`.
        let mut line = format!("{}{padding}  {:7}  ", row.name, row.verdict);
        if let Some(right_answers) = &row.right_answers {
            line += &format!("{right_answers:12}  ");
        }
        line += row.explanation;
        writeln!(out, "{}", line.trim_end())
    }

    /// Ranks the entrants by how many of all the positions they answered rightly, if at least two of
    /// them were asked about all the positions. Entrants with equal counts share a rank.
    fn write_ranking(&self, out: &mut impl Write) -> io::Result<()> {
        struct Score<'a> {
            name: &'a str,
            right: usize,
            /// This follows the name of an entrant that was given up on, and is empty for any other.
            remark: String,
        }

        let mut scores = Vec::new();
        for (entrant, verdict) in self.entrants.iter().zip(&self.verdicts) {
            if let Some(verdict) = verdict
                && let Some(AllPositionsScore { right, asked, total, .. }) = verdict.all_positions
            {
                let remark =
                    if asked < total { format!(" ({asked} asked)") } else { String::new() };
                scores.push(Score { name: &entrant.name, right, remark });
            }
        }
        if scores.len() < 2 {
            return Ok(());
        }
        scores.sort_by_key(|score| Reverse(score.right));

        writeln!(out, "\nRank  Right  Player")?;
        for score in &scores {
            let better_scores = scores.iter().filter(|other| other.right > score.right).count();
            let rank = better_scores + 1;
            writeln!(out, "{rank:4}  {:5}  {}{}", score.right, score.name, score.remark)?;
        }
        Ok(())
    }
}

/// A `TextRow` holds the columns of one line in the table of several players.
struct TextRow<'a> {
    name: &'a str,
    verdict: &'a str,
    /// This column is there only with `--all`.
    right_answers: Option<String>,
    explanation: &'a str,
}

impl<'a> TextRow<'a> {
    const NAME_HEADING: &'static str = "Player";

    /// Returns the heading of a table whose first row is this report's.
    fn heading_for(report: &VerdictReport) -> Self {
        let right_answers = if report.right.is_some() { Some("Right".to_string()) } else { None };
        Self {
            name: Self::NAME_HEADING,
            verdict: "Verdict",
            right_answers,
            explanation: "First fault",
        }
    }

    fn of(report: &'a VerdictReport) -> Self {
        let right_answers = match (report.right, report.asked) {
            (Some(right), Some(asked)) => Some(format!("{right:4} of {asked}")),
            _ => None,
        };
        let explanation = match &report.explanation {
            Some(explanation) => explanation,
            None if report.sampled => "None was found, but only a sample of its play was seen.",
            None => "",
        };
        Self { name: report.player, verdict: report.verdict, right_answers, explanation }
    }
}

/// A `VerdictReport` holds the fields that JSON and CSV give for one player.
#[derive(Serialize)]
struct VerdictReport<'a> {
    player: &'a str,
    positions: u64,
    mistake: Option<ExampleReport>,
    loss: Option<ExampleReport>,
    sampled: bool,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    right: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    asked: Option<usize>,
    explanation: Option<String>,
}

impl<'a> VerdictReport<'a> {
    fn new(entrant: &'a Entrant, verdict: &Verdict) -> Self {
        let mistake = verdict.mistake.as_ref();
        let right = verdict.all_positions.map(|score| score.right);
        let asked = verdict.all_positions.map(|score| score.asked);
        Self {
            player: &entrant.name,
            positions: verdict.positions_asked,
            mistake: mistake.map(ExampleReport::new),
            loss: verdict.loss.as_ref().map(ExampleReport::new),
            sampled: verdict.why_sampled.is_some(),
            verdict: verdict_word(verdict),
            right,
            asked,
            explanation: explanation(verdict),
        }
    }
}

/// Returns the player's first fault in words, and why it was given up on if it was.
fn explanation(verdict: &Verdict) -> Option<String> {
    let first_fault = explain_in_one_line(verdict.mistake.as_ref()?, verdict);
    match verdict.all_positions.and_then(explain_giving_up) {
        Some(sentence) => Some(format!("{first_fault} {sentence}")),
        None => Some(first_fault),
    }
}

/// Returns a sentence that says why not every position was asked, or `None` if every one was.
fn explain_giving_up(score: AllPositionsScore) -> Option<String> {
    let reason = match score.why_given_up? {
        WhyGivenUp::DidNotStart => "it did not start".to_owned(),
        WhyGivenUp::Late { times } => format!("it was late {times} times"),
        WhyGivenUp::BrokeDown { times } => {
            format!("it crashed or named no cell in {times} of them")
        }
    };
    let AllPositionsScore { asked, total, .. } = score;
    let how_many = if asked == 0 { "none".to_owned() } else { format!("only {asked}") };
    Some(format!("It was asked about {how_many} of the {total} positions, because {reason}."))
}

/// An `ExampleReport` holds the fields that JSON and CSV give for a game that shows a mistake or a loss.
#[derive(Serialize)]
struct ExampleReport {
    side: Mark,
    #[serde(flatten)]
    record: Record<'static>,
}

impl ExampleReport {
    fn new(example: &CheckedGame) -> Self {
        Self { side: example.side, record: Record::from_game(&example.game) }
    }
}

/// Returns the one word that sums up a verdict.
fn verdict_word(verdict: &Verdict) -> &'static str {
    let Some(mistake) = &verdict.mistake else {
        return "perfect";
    };
    if was_late(mistake) {
        "late"
    } else if mistake.fault.is_some() {
        "forfeit"
    } else {
        "mistake"
    }
}

fn was_late(mistake: &CheckedGame) -> bool {
    mistake.fault.as_ref().is_some_and(|fault| fault.kind == BotFaultKind::Late)
}

/// Writes the verdict on a player that was checked alone, in sentences.
fn write_full_verdict(
    out: &mut impl Write,
    entrant: &Entrant,
    verdict: &Verdict,
    rules: Rules,
) -> io::Result<()> {
    let name = &entrant.name;

    if let Some(mistake) = &verdict.mistake {
        if mistake.named_no_cell_on_empty_board() {
            write!(out, "{name} made no move. ")?;
        } else if was_late(mistake) {
            writeln!(out, "{name} was late, before it had made any mistake.")?;
        } else {
            writeln!(out, "{name} is not perfect on {rules}.")?;
        }
        write_full_explanation(out, mistake, verdict, &entrant.player)?;
    } else {
        write_verdict_without_mistake(out, name, verdict, rules)?;
    }

    // The game of the mistake can be the shortest loss too, and then it has been shown already.
    if let Some(loss) = &verdict.loss
        && verdict.loss != verdict.mistake
    {
        write_shortest_loss(out, loss)?;
    }
    if let Some(score) = verdict.all_positions {
        write_score(out, score)?;
    }
    Ok(())
}

fn write_score(out: &mut impl Write, score: AllPositionsScore) -> io::Result<()> {
    let AllPositionsScore { right, asked, total, .. } = score;
    match explain_giving_up(score) {
        None => writeln!(out, "\nOf all {total} positions, it was right in {right}."),
        Some(sentence) if asked == 0 => writeln!(out, "\n{sentence}"),
        Some(sentence) => writeln!(out, "\n{sentence} It was right in {right}."),
    }
}

/// Writes that the player is perfect or, if only a sample of its play was seen, that it seems so.
fn write_verdict_without_mistake(
    out: &mut impl Write,
    name: &str,
    verdict: &Verdict,
    rules: Rules,
) -> io::Result<()> {
    let positions = verdict.positions_asked;
    let evidence =
        format!("in {positions} positions, as X and as O, it gave away no win and no draw");

    let Some(sample) = verdict.why_sampled else {
        return writeln!(out, "{name} is perfect on {rules}: {evidence}.");
    };
    let reason = match sample {
        WhySampled::Varies => "it gave different answers to one question, and may have others",
        WhySampled::OneOrder => "on a board this large, each position is reached in only one order",
    };
    writeln!(out, "{name} seems perfect on {rules}: {evidence}.")?;
    writeln!(out, "This is not a proof, because only a sample of its play was seen: {reason}.")
}

fn write_shortest_loss(out: &mut impl Write, loss: &CheckedGame) -> io::Result<()> {
    writeln!(out, "\nThe shortest game that it loses, as {}:", loss.side)?;
    writeln!(out, "  {}", review_command(&loss.game))?;
    if let Some(cause) = loss.game.forfeit_cause() {
        writeln!(out, "It forfeited: {cause}")?;
    }
    Ok(())
}
