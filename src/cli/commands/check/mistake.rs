//! This module explains a player's first mistake, which is either a bad move or a forfeit.
//!
//! It names a cell by its row and column from 0 at the top left, as the player's own program does.
//!
//! These words are used here:
//!
//! - A move is *right* if it keeps the win or the draw that the position is worth. A *mistake* is
//!   any other reply.
//! - A *verdict* is what the check found out about one player.
//! - A *fault* is the way in which a bot failed to give a legal move, such as crashing or being
//!   late. It *forfeits* the game by that.

use std::io::{self, Write};

use itertools::Itertools;

use crate::cli::commands::review::review_command;
use crate::cli::options::move_time_hint;
use crate::coach::{Perspective, review};
use crate::engine::Cancel;
use crate::game::{Cell, Cells, Labels, Position, Rules};
use crate::players::{Coordinates, Player};
use crate::text::printable;
use crate::tournament::{CheckedGame, Verdict};

/// Returns the position, the player's answer and the right answer, all on one line.
pub fn explain_in_one_line(mistake: &CheckedGame, verdict: &Verdict) -> String {
    let answer = describe_answer(mistake);
    if failed_to_start(mistake) {
        return answer;
    }

    let board = as_python_list(mistake.game_before_last_reply().position());
    let right_moves = describe_right_moves(mistake);
    let mut line = format!("As {} on {board}: {answer} {right_moves}", mistake.side);
    if verdict.is_right_when_asked_alone {
        line += " When it is started afresh and asked only this, it answers correctly.";
    }
    line
}

/// Writes all that is known about the mistake, for a player that was checked alone.
pub fn write_full_explanation(
    out: &mut impl Write,
    mistake: &CheckedGame,
    verdict: &Verdict,
    player: &Player,
) -> io::Result<()> {
    if mistake.named_no_cell_on_empty_board() {
        write_forfeit_before_any_move(out, mistake)?;
    } else {
        write_position_and_answer(out, mistake)?;
        write_likely_causes(out, verdict)?;
        write_how_to_reproduce(out, mistake, player)?;
    }
    write_standard_error(out, mistake)
}

fn write_forfeit_before_any_move(out: &mut impl Write, mistake: &CheckedGame) -> io::Result<()> {
    writeln!(out, "{}", describe_answer(mistake))?;

    let was_asked_for_a_move = mistake.fault.as_ref().is_some_and(|fault| !fault.is_at_start);
    if was_asked_for_a_move {
        let board = as_python_list(mistake.game_before_last_reply().position());
        writeln!(out, "It was asked about the empty board, {board}.")?;
    }
    Ok(())
}

/// Writes the position that the player was asked about, its answer, the right answer, and the reason.
fn write_position_and_answer(out: &mut impl Write, mistake: &CheckedGame) -> io::Result<()> {
    writeln!(out, "It played {}, and was asked about this board:", mistake.side)?;
    writeln!(out)?;
    write_drawing(out, mistake)?;
    writeln!(out)?;
    writeln!(out, "  board = {}", as_python_list(mistake.game_before_last_reply().position()))?;
    writeln!(out)?;

    writeln!(out, "{}", describe_answer(mistake))?;
    writeln!(out, "{}", describe_right_moves(mistake))?;
    if let Some(reason) = coach_reason(mistake) {
        writeln!(out, "Why, with cells as (row, column): {reason}")?;
    }
    Ok(())
}

/// Writes what the check found out about the bug that may lie behind the mistake.
fn write_likely_causes(out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
    if verdict.is_right_when_asked_alone {
        writeln!(
            out,
            "When it was started afresh and asked only this, it answered correctly. So its \
             answer depends on earlier questions or on chance. Does it keep a table between \
             calls?"
        )?;
    }
    if verdict.seems_to_swap_rows_and_columns {
        writeln!(out, "With rows and columns swapped, every answer so far would be right.")?;
    }
    Ok(())
}

/// Writes the lines that ask a bot about the position, and the command that reviews the game.
fn write_how_to_reproduce(
    out: &mut impl Write,
    mistake: &CheckedGame,
    player: &Player,
) -> io::Result<()> {
    if let Player::Bot(bot) = player {
        let lines = bot.first_question(&mistake.game_before_last_reply());
        // An engine may have been led to the position move by move.
        let introduction = if bot.is_tournament_engine() { "this asks it" } else { "it was sent" };
        writeln!(out, "\nIn the protocol, where the column comes first, {introduction}:")?;
        writeln!(out, "  {}", lines.lines().join("  "))?;
    }
    if !mistake.game.moves().is_empty() {
        writeln!(out, "\nThis is the shortest game that shows it:")?;
        writeln!(out, "  {}", review_command(&mistake.game))?;
    }
    Ok(())
}

/// Writes the last lines that a bot printed on standard error before it forfeited.
fn write_standard_error(out: &mut impl Write, mistake: &CheckedGame) -> io::Result<()> {
    let Some(fault) = &mistake.fault else {
        return Ok(());
    };
    // The description of the forfeit has already quoted a single line.
    if fault.stderr_tail.len() <= 1 {
        return Ok(());
    }

    writeln!(out, "\nThe end of its standard error:")?;
    for line in &fault.stderr_tail {
        writeln!(out, "  {}", printable(line))?;
    }
    Ok(())
}

/// Returns whether a bot forfeited before it had answered its first command.
fn failed_to_start(mistake: &CheckedGame) -> bool {
    mistake.fault.as_ref().is_some_and(|fault| fault.is_at_start)
}

/// Returns a sentence that says which cell the player named, or why it forfeited without naming one.
fn describe_answer(mistake: &CheckedGame) -> String {
    let Some(Coordinates { column, row }) = mistake.answered_coordinates() else {
        let fault = mistake.fault.as_ref().expect("a mistake that names no cell is a forfeit");
        let cause = printable(&fault.to_string());
        return format!("It forfeited: {cause}{}.", move_time_hint(fault));
    };

    let is_legal = mistake.fault.is_none();
    let is_on_the_board = answered_cell(mistake).is_some();
    let objection = if is_legal {
        ""
    } else if is_on_the_board {
        ", which is taken"
    } else {
        ", which is off the board"
    };
    format!("It answered row {row}, column {column}{objection}.")
}

/// Returns the cell that the player named, unless it named none or one that is off the board.
fn answered_cell(mistake: &CheckedGame) -> Option<Cell> {
    mistake.answered_coordinates()?.to_cell(mistake.game.rules())
}

/// Returns a sentence that lists the moves which would have been right.
fn describe_right_moves(mistake: &CheckedGame) -> String {
    let right_moves = mistake.right_moves();
    let legal_moves = mistake.game_before_last_reply().position().legal_moves();
    if right_moves == legal_moves && right_moves.len() > 1 {
        return "Any free cell was right.".into();
    }

    let rules = mistake.game.rules();
    let mut places = Vec::new();
    for cell in rules.rows().flatten() {
        if right_moves.contains(cell) {
            let (column, row) = rules.column_and_row_from_top(cell);
            places.push(format!("row {row}, column {column}"));
        }
    }
    format!("Right was {}.", places.join("; or "))
}

/// Returns the coach's reason why the player's move was a mistake. A forfeit has no such reason.
fn coach_reason(mistake: &CheckedGame) -> Option<String> {
    let moves = mistake.game.moves();
    if mistake.fault.is_some() || moves.is_empty() {
        return None;
    }

    // A review does not judge the opening, so this makes it judge the last move alone.
    let game = mistake.game.clone().with_opening(moves.len() - 1);
    let review = review(&game, &Cancel::default());
    let reviewed_mistake = review.mistakes.last()?;

    let perspective = Perspective::onlooker(Labels::RowAndColumn(game.rules()));
    Some(reviewed_mistake.explanation(&perspective))
}

/// Draws the position with the player's answer in brackets, a star on each right move, and a legend
/// for both beside the first rows.
fn write_drawing(out: &mut impl Write, mistake: &CheckedGame) -> io::Result<()> {
    let position = *mistake.game_before_last_reply().position();
    let right_moves = mistake.right_moves();
    let answer = answered_cell(mistake);

    write_column_numbers(out, position.rules())?;
    for (row_number, row) in position.rules().rows().enumerate() {
        let cells = row.map(|cell| draw_cell(&position, cell, right_moves, answer)).join(" ");
        let legend = match row_number {
            0 if answer.is_some() => "    [ ] its answer",
            1 => "     *  right",
            _ => "",
        };
        let line = format!("  row {row_number}  {cells}{legend}");
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn write_column_numbers(out: &mut impl Write, rules: Rules) -> io::Result<()> {
    let numbers = (0..rules.width()).map(|column| format!(" {column} ")).join(" ");
    writeln!(out, "  column {}", numbers.trim_end())
}

/// Returns the three characters that stand for one cell of the drawing.
fn draw_cell(position: &Position, cell: Cell, right_moves: Cells, answer: Option<Cell>) -> String {
    let symbol = match position.mark_at(cell) {
        Some(mark) => mark.to_string(),
        None if right_moves.contains(cell) => "*".to_string(),
        None => ".".to_string(),
    };
    if answer == Some(cell) { format!("[{symbol}]") } else { format!(" {symbol} ") }
}

/// Returns the position as a Python list of rows, which is how CS50's course stores a board.
fn as_python_list(position: &Position) -> String {
    let mut rows = Vec::new();
    for row in position.rules().rows() {
        let cells = row.map(|cell| as_python_value(position, cell)).join(", ");
        rows.push(format!("[{cells}]"));
    }
    format!("[{}]", rows.join(", "))
}

fn as_python_value(position: &Position, cell: Cell) -> String {
    match position.mark_at(cell) {
        Some(mark) => format!("'{mark}'"),
        None => "None".to_string(),
    }
}
