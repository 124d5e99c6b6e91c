//! This module prints the board of `classic`, with rows from 1 at the top and columns from 1 at the left.
//!
//! Lines are drawn between blocks of cells. A block is a single cell, or in ultimate a small board.

use std::io::{self, Write};

use itertools::Itertools;

use crate::game::small_boards::set_members;
use crate::game::{Cell, Mark, Position, Rules, Spot, board_name};

/// Writes the board under its heading. In ultimate, the state of the small boards follows.
pub fn write(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let rules = position.rules();

    let mut lines = vec!["The board currently is:".to_string()];
    if has_numbered_edges(rules) {
        lines.extend(column_number_lines(rules));
    }
    lines.extend(framed_rows(position));
    writeln!(out, "{}", lines.join("\n"))?;

    write_won_small_boards(out, position)?;
    write_where_to_play(out, position)
}

/// Returns whether the rows and the columns are numbered. 3x3 is small enough to go without.
fn has_numbered_edges(rules: Rules) -> bool {
    !rules.is_3x3()
}

/// Returns the start of a line: the `label` in the column for the rows' numbers, if the board has one.
fn margin(rules: Rules, label: &str) -> String {
    if has_numbered_edges(rules) { format!("{label:>2} ") } else { String::new() }
}

/// Returns the lines that number the columns. A cell is one character wide, so a number with two digits
/// is written downward.
fn column_number_lines(rules: Rules) -> Vec<String> {
    let mut tens_line = margin(rules, "");
    let mut units_line = margin(rules, "");
    for column in 1..=rules.width() {
        if column < 10 {
            tens_line += "  ";
        } else {
            tens_line += &format!(" {}", column / 10);
        }
        units_line += &format!(" {}", column % 10);
    }

    if rules.width() < 10 { vec![units_line] } else { vec![tens_line, units_line] }
}

/// Returns the lines of the board itself, from the top of its frame to the bottom.
fn framed_rows(position: &Position) -> Vec<String> {
    let rules = position.rules();
    let indent = margin(rules, "");
    let edge = "-".repeat(2 * rules.width() - 1);

    let mut lines = vec![format!("{indent}/{edge}\\")];
    for (rows_above, row) in rules.rows().enumerate() {
        let begins_another_block = rows_above > 0 && rows_above.is_multiple_of(rules.block_size());
        if begins_another_block {
            lines.push(format!("{indent}-{edge}-"));
        }
        let row_number = margin(rules, &(rows_above + 1).to_string());
        lines.push(format!("{row_number}|{}|", draw_row(position, row)));
    }
    lines.push(format!("{indent}\\{edge}/"));
    lines
}

/// Returns the row's cells, with a bar between two blocks and a space between two cells of one block.
fn draw_row(position: &Position, row: impl Iterator<Item = Cell>) -> String {
    let symbols: Vec<String> = row.map(|cell| draw_cell(position, cell)).collect();
    let blocks = symbols.chunks(position.rules().block_size());
    blocks.map(|block| block.join(" ")).join("|")
}

fn draw_cell(position: &Position, cell: Cell) -> String {
    if let Some(mark) = position.mark_at(cell) {
        return mark.to_string();
    }
    // Within a block there are no lines, so a free cell needs a dot to be seen.
    let shares_its_block = position.rules().block_size() > 1;
    if shares_its_block { ".".to_string() } else { " ".to_string() }
}

/// In ultimate, writes which small boards each side has won.
fn write_won_small_boards(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let Some(small_boards) = position.small_boards() else {
        return Ok(());
    };

    for mark in Mark::BOTH {
        let names: Vec<String> =
            set_members(small_boards.won_boards(mark)).map(board_name).collect();
        if !names.is_empty() {
            writeln!(out, "{mark} has won {}.", names.join(", "))?;
        }
    }
    Ok(())
}

/// In an unfinished game of ultimate, writes who is to move and in which small board.
fn write_where_to_play(out: &mut impl Write, position: &Position) -> io::Result<()> {
    if position.describe_target_board().is_none() {
        return Ok(());
    }

    let whose_move = position.describe_turn();
    match position.target_board() {
        Some(board) => {
            let extent = describe_extent(position.rules(), board);
            writeln!(out, "{whose_move} (board {board}): {extent}.")
        }
        None => writeln!(out, "{whose_move}."),
    }
}

/// Returns the rows and the columns that a small board covers, such as `rows 1 to 3, cols 4 to 6`.
fn describe_extent(rules: Rules, board: usize) -> String {
    /// The places within a small board count from 0 at its bottom left.
    const TOP_LEFT_PLACE: usize = 6;

    let top_left_cell = Spot { board, place: TOP_LEFT_PLACE }.cell();
    let (columns_before, rows_above) = rules.column_and_row_from_top(top_left_cell);

    let first_row = rows_above + 1;
    let last_row = rows_above + rules.block_size();
    let first_column = columns_before + 1;
    let last_column = columns_before + rules.block_size();
    format!("rows {first_row} to {last_row}, cols {first_column} to {last_column}")
}
