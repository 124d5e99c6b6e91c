//! A player's first fault, told in rows and columns from 0 at the top left, as a program has them.

use std::io::{self, Write};

use itertools::Itertools;

use crate::cli::commands::review::command_for;
use crate::cli::options::remedy;
use crate::coach::{Perspective, review};
use crate::engine::Cancel;
use crate::game::{Cell, Labels, Position};
use crate::players::bot::gomocup_lines;
use crate::text::printable;
use crate::tournament::{Example, Verdict};

const RIGHT_ALONE: &str = "Started afresh and asked only this, it answered well, so its answer depends on \
    earlier questions or on chance. Does it keep a table between calls?";

/// The whole of it, on one line.
pub fn line(mistake: &Example, verdict: &Verdict) -> String {
    if mistake.fault.as_ref().is_some_and(|fault| fault.is_at_start) {
        return what_it_did(mistake);
    }
    let (board, side) = (as_python(mistake.question().position()), mistake.side);
    let alone = if verdict.is_right_alone { " Asked alone, it answers well." } else { "" };
    format!("As {side} on {board}: {} {}{alone}", what_it_did(mistake), what_was_right(mistake))
}

pub fn write_in_full(
    out: &mut impl Write,
    mistake: &Example,
    verdict: &Verdict,
    is_bot: bool,
) -> io::Result<()> {
    let question = mistake.question();
    if mistake.has_nothing_to_show() {
        writeln!(out, "{}", what_it_did(mistake))?;
        if mistake.fault.as_ref().is_some_and(|fault| !fault.is_at_start) {
            writeln!(
                out,
                "It was asked about the empty board, {}.",
                as_python(question.position())
            )?;
        }
    } else {
        writeln!(out, "It played {}, and was asked about this board:\n", mistake.side)?;
        writeln!(out, "{}\n  board = {}\n", drawing(mistake), as_python(question.position()))?;
        writeln!(out, "{}\n{}", what_it_did(mistake), what_was_right(mistake))?;
        why(mistake)
            .iter()
            .try_for_each(|why| writeln!(out, "Why, with cells as (row, column): {why}"))?;
        if verdict.is_right_alone {
            writeln!(out, "{RIGHT_ALONE}")?;
        }
        if verdict.seems_to_swap {
            writeln!(out, "With rows and columns swapped, every answer so far would be right.")?;
        }
        if is_bot {
            let sent = gomocup_lines::question(&question).lines().join("  ");
            writeln!(
                out,
                "\nIn the protocol, where the column comes first, it was sent:\n  {sent}"
            )?;
        }
        if !mistake.game.moves().is_empty() {
            writeln!(
                out,
                "\nThis is the shortest game that shows it:\n  {}",
                command_for(&mistake.game)
            )?;
        }
    }
    if let Some(fault) = mistake.fault.as_ref().filter(|fault| fault.last_words.len() > 1) {
        writeln!(out, "\nThe end of its standard error:")?;
        fault.last_words.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
    }
    Ok(())
}

fn what_it_did(mistake: &Example) -> String {
    let rules = mistake.game.rules();
    match (mistake.answer(), &mistake.fault) {
        (None, Some(fault)) => {
            format!("It forfeited: {}{}.", printable(&fault.to_string()), remedy(fault))
        }
        (answer, fault) => {
            let (column, row) = answer.unwrap_or_default();
            let illegal = match rules.cell_from_top(column, row) {
                _ if fault.is_none() => "",
                Some(_) => ", which is taken",
                None => ", which is off the board",
            };
            format!("It answered row {row}, column {column}{illegal}.")
        }
    }
}

fn what_was_right(mistake: &Example) -> String {
    let (rules, right) = (mistake.game.rules(), mistake.right_moves());
    if right == mistake.question().position().legal_moves() && right.len() > 1 {
        return "Any free cell was right.".into();
    }
    let places = rules.rows().flatten().filter(|&cell| right.contains(cell)).map(|cell| {
        let (column, row) = rules.place_from_top(cell);
        format!("row {row}, column {column}")
    });
    format!("Right was {}.", places.format("; or "))
}

fn why(Example { game, fault, .. }: &Example) -> Option<String> {
    let last = game.moves().len().checked_sub(1).filter(|_| fault.is_none())?;
    let review = review(&game.clone().with_opening(last), &Cancel::default());
    Some(
        review.mistakes.last()?.reason.words(&Perspective::new(Labels::RowAndColumn(game.rules()))),
    )
}

fn drawing(mistake: &Example) -> String {
    let (question, right) = (mistake.question(), mistake.right_moves());
    let rules = question.rules();
    let answer = mistake.answer().and_then(|(column, row)| rules.cell_from_top(column, row));
    let content = |cell: Cell| {
        let free = if right.contains(cell) { "*" } else { "." };
        let content =
            question.position().mark_at(cell).map_or(free.into(), |mark| mark.to_string());
        if answer == Some(cell) { format!("[{content}]") } else { format!(" {content} ") }
    };
    let columns = (0..rules.width()).map(|column| format!(" {column} ")).join(" ");
    let mut lines = vec![format!("  column {}", columns.trim_end())];
    for (number, row) in rules.rows().enumerate() {
        let key = match number {
            0 if answer.is_some() => "    [ ] its answer",
            1 => "     *  right",
            _ => "",
        };
        lines
            .push(format!("  row {number}  {}{key}", row.map(content).join(" ")).trim_end().into());
    }
    lines.join("\n") + "\n"
}

/// A list of rows, as CS50's course has a board.
fn as_python(position: &Position) -> String {
    let cell = |cell| position.mark_at(cell).map_or("None".into(), |mark| format!("'{mark}'"));
    let rows = position.rules().rows().map(|row| format!("[{}]", row.map(cell).join(", ")));
    format!("[{}]", rows.format(", "))
}
