//! This module writes the analysis of one position, as text or as JSON.
//!
//! A *value* is a proven result: a win, a draw or a loss. A *ply* is one move by one side.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::console::{grid, write_json_line};
use crate::engine::{Analysis, Cancel, Value, forced_line_starting_with};
use crate::game::{Cell, Labels, Mark, Outcome, Position};

/// On a board of up to this many cells, the drawing shows every losing move.
const MAX_CELLS_TO_SHOW_ALL_LOSSES: usize = 30;

/// Writes the position's value, its best moves, and a drawing that has a note in each free cell.
pub fn write_text(
    out: &mut impl Write,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    let rules = position.rules();
    let is_small_board = rules.labels() == Labels::Numbers;
    let title = if is_small_board { position.to_string() } else { rules.to_string() };

    if let Some(outcome) = position.outcome() {
        writeln!(out, "{title}: game over, {outcome}")?;
        return write!(out, "{}", grid::draw(position));
    }

    let value = analysis.value().unwrap_or(Value::Unknown);
    write!(out, "{title}: {}, {value}", position.describe_turn())?;
    if value.plies().is_some_and(|plies| plies > 1) {
        write!(out, ", counting both sides' moves")?;
    }
    writeln!(out)?;

    if is_small_board {
        write!(out, "{}", draw_with_full_values(position, analysis))?;
        write_best_moves(out, rules.labels(), analysis)
    } else {
        write_best_moves(out, rules.labels(), analysis)?;
        write_forced_line_or_defences(out, position, analysis)?;
        write!(out, "{}", draw_with_brief_values(position, analysis))
    }
}

/// Writes the best moves or, where the position's value is unknown, those that the search suggests.
fn write_best_moves(out: &mut impl Write, labels: Labels, analysis: &Analysis) -> io::Result<()> {
    let value = analysis.value().unwrap_or(Value::Unknown);
    if value == Value::Unknown {
        let suggested = labels.list(analysis.suggestions.iter().copied(), " ");
        writeln!(out, "Suggested (*): {suggested}")
    } else {
        let best = labels.list(analysis.best_moves, " ");
        writeln!(out, "Best (*): {best}")
    }
}

/// Writes the moves to the end of the game if one side has a forced win. Otherwise it writes the
/// cells that stop a threat, if there is one.
fn write_forced_line_or_defences(
    out: &mut impl Write,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    let labels = position.rules().labels();

    let is_won_or_lost = analysis.value().is_some_and(|value| value.plies().is_some());
    if is_won_or_lost && let Some(best_move) = analysis.best_moves.iter().next() {
        let moves = forced_line_starting_with(position, best_move, &Cancel::default());
        return writeln!(out, "Forced line: {}", labels.list(moves, " "));
    }

    let defences = analysis.defences();
    if !defences.is_empty() {
        writeln!(out, "Every move loses but: {}", labels.list(defences, " "))?;
    }
    Ok(())
}

/// Draws a small board, whose cells have room for the value of each move in words.
fn draw_with_full_values(position: &Position, analysis: &Analysis) -> String {
    grid::draw_with_notes(position, |cell| {
        let star = star_if_recommended(analysis, cell);
        match known_value(analysis, cell) {
            Some(value) => format!("{value}{star}"),
            None => format!("?{star}"),
        }
    })
}

/// Draws a large board, with a short note such as `W3` in each cell whose value is worth showing.
fn draw_with_brief_values(position: &Position, analysis: &Analysis) -> String {
    let shows_losses = are_losses_worth_showing(position, analysis);

    grid::draw_with_notes(position, |cell| {
        let star = star_if_recommended(analysis, cell);
        match known_value(analysis, cell) {
            Some(value) if value.is_loss() && !shows_losses => star.to_string(),
            Some(value) => format!("{}{star}", value.short_label()),
            None => star.to_string(),
        }
    })
}

/// Returns whether a large board's drawing marks the losing moves. Where there are many moves, a loss
/// is worth showing only while it is the exception.
fn are_losses_worth_showing(position: &Position, analysis: &Analysis) -> bool {
    let has_few_cells = position.rules().cell_count() <= MAX_CELLS_TO_SHOW_ALL_LOSSES;
    let is_confined_to_small_board = position.target_board().is_some();
    let losing_moves = analysis.moves_with_value(Value::is_loss).len();
    let most_moves_do_not_lose = 2 * losing_moves < analysis.moves.len();
    has_few_cells || is_confined_to_small_board || most_moves_do_not_lose
}

/// Returns the value of playing this cell, unless that is illegal or its value is unknown.
fn known_value(analysis: &Analysis, cell: Cell) -> Option<Value> {
    analysis.value_of_move(cell)?.known()
}

fn star_if_recommended(analysis: &Analysis, cell: Cell) -> &'static str {
    let is_recommended = analysis.best_moves.contains(cell) || analysis.suggestions.contains(&cell);
    if is_recommended { "*" } else { "" }
}

/// Writes the analysis as one line of JSON.
pub fn write_json(
    out: &mut impl Write,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    let mut moves = Vec::new();
    for &(cell, value) in &analysis.moves {
        moves.push(MoveReport { cell, value: value.data_name(), plies: value.plies() });
    }

    let is_over = position.outcome().is_some();
    let report = PositionReport {
        position: position.to_string(),
        turn: if is_over { None } else { Some(position.turn()) },
        result: position.outcome(),
        value: analysis.value().map(Value::data_name),
        plies: analysis.value().and_then(Value::plies),
        moves,
    };
    write_json_line(out, &report)
}

/// A `PositionReport` holds the fields that JSON gives for one position.
#[derive(Serialize)]
struct PositionReport {
    position: String,
    turn: Option<Mark>,
    result: Option<Outcome>,
    value: Option<&'static str>,
    plies: Option<u16>,
    moves: Vec<MoveReport>,
}

/// A `MoveReport` holds the fields that JSON gives for one legal move.
#[derive(Serialize)]
struct MoveReport {
    cell: Cell,
    value: &'static str,
    plies: Option<u16>,
}
