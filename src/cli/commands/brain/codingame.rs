//! This module plays ultimate by CodinGame's protocol.
//!
//! On each turn the manager sends the other side's last move, the number of legal moves, and those
//! moves, each on a line of its own. The brain answers with its move. A move is a row and a column.
//!
//! The *brain* is this program, playing as an engine, and the *manager* is the program that runs
//! the games and asks it for moves.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;

use super::{MoveChooser, NO_TABLE_LIMIT};
use crate::cli::console::{InputLines, input_lines};
use crate::game::{Cell, Cells, Mark, Position, Rules};
use crate::players::Coordinates;
use crate::players::bot::codingame::{format_cell, parse_coordinates};
use crate::text::printable;

/// The manager sends this in place of the other side's last move when the brain is to begin a game.
const NO_LAST_MOVE: Coordinates = Coordinates { column: -1, row: -1 };

/// Answers each turn that comes on standard input, until the input ends.
pub fn serve(mut chooser: MoveChooser, rules: Rules, move_time: Duration) -> anyhow::Result<()> {
    let mut lines = input_lines();
    let mut position = Position::new(rules, Mark::X);

    while let Some(last_move) = read_line(&mut lines)? {
        if parse_coordinates(&last_move) == Some(NO_LAST_MOVE) {
            position = Position::new(rules, Mark::X);
        } else {
            play_opponent_move(&mut position, &last_move)?;
        }

        let Some(listed_moves) = read_listed_moves(&mut lines, rules)? else {
            break;
        };
        let cell = choose_among(listed_moves, &mut chooser, &position, move_time)?;
        position.play(cell);
        writeln!(io::stdout(), "{}", format_cell(rules, cell))?;
    }
    Ok(())
}

fn play_opponent_move(position: &mut Position, line: &str) -> anyhow::Result<()> {
    let cell = parse_cell(position.rules(), line)?;
    position
        .check_move(cell)
        .with_context(|| format!("the other side cannot play {}", printable(line)))?;
    position.play(cell);
    Ok(())
}

/// Reads the number of legal moves, and then those moves. Returns `None` if the input ends before
/// the number.
fn read_listed_moves(lines: &mut InputLines, rules: Rules) -> anyhow::Result<Option<Cells>> {
    let Some(count_line) = read_line(lines)? else {
        return Ok(None);
    };
    let count: u8 = count_line
        .parse()
        .with_context(|| format!("\"{}\" is not a number of moves", printable(&count_line)))?;

    let mut moves = Cells::NONE;
    for _ in 0..count {
        let line = read_line(lines)?
            .context("the input ended before the list of legal moves was complete")?;
        moves.insert(parse_cell(rules, &line)?);
    }
    Ok(Some(moves))
}

/// Returns a move that is both listed and legal. It is the level's own choice, if the manager listed that.
fn choose_among(
    listed_moves: Cells,
    chooser: &mut MoveChooser,
    position: &Position,
    move_time: Duration,
) -> anyhow::Result<Cell> {
    let allowed_moves = listed_moves & position.legal_moves();
    let first_allowed = allowed_moves.iter().next().context("none of the listed moves is legal")?;
    if allowed_moves.len() == 1 {
        return Ok(first_allowed);
    }

    let chosen = chooser.choose(position, move_time, NO_TABLE_LIMIT);
    if allowed_moves.contains(chosen) { Ok(chosen) } else { Ok(first_allowed) }
}

/// Returns the next line that is not empty, or `None` at the end of the input.
fn read_line(lines: &mut InputLines) -> anyhow::Result<Option<String>> {
    let Some(line) = lines.next_non_empty_line()? else {
        return Ok(None);
    };
    Ok(Some(line.text?))
}

fn parse_cell(rules: Rules, line: &str) -> anyhow::Result<Cell> {
    let not_a_cell = || format!("\"{}\" is not a row and a column from 0 to 8", printable(line));
    let coordinates = parse_coordinates(line).with_context(not_a_cell)?;
    coordinates.to_cell(rules).with_context(not_a_cell)
}
