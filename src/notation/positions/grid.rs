//! Reads a board that is drawn over several lines.
//!
//! The cells of a row may have *bars* between them, and the rows may have *dividers* between them.
//! This board has both:
//!
//! ```text
//!  X | O |
//! ---+---+---
//!    | X |
//! ---+---+---
//!    | O |
//! ```
//!
//! The difficulty is that a dash or a space can be part of the drawing, or can be a free cell.

use std::ops::RangeInclusive;

use super::NotationError;
use super::squares::{self, Rows, SquareRow};

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// Dividers and borders are drawn with these characters, and with [`BOX_DRAWING_CHARS`].
const ASCII_DIVIDER_CHARS: [char; 6] = ['-', '+', '=', '|', '/', '\\'];
const BOX_DRAWING_CHARS: RangeInclusive<char> = '\u{2500}'..='\u{257f}';

/// Either of these characters separates the cells of a row that is written as in a CSV file.
pub const CSV_SEPARATORS: [char; 2] = [',', ';'];

pub fn is_bar(c: char) -> bool {
    BARS.contains(&c)
}

pub fn has_bars(line: &str) -> bool {
    line.contains(BARS)
}

/// Returns whether a line has only the characters with which dividers are drawn. Such a line may
/// still be a row of free cells, as `---` can be.
pub fn looks_like_divider(line: &str) -> bool {
    line.chars().all(|c| {
        ASCII_DIVIDER_CHARS.contains(&c) || BOX_DRAWING_CHARS.contains(&c) || c.is_whitespace()
    })
}

/// Returns whether every second character of a line is a space, as in `X O X`.
pub fn has_space_after_each_cell(line: &str) -> bool {
    line.chars().skip(1).step_by(2).all(|c| c == ' ')
}

/// Reads the rows of a board that is drawn over several lines.
pub fn parse_rows(text: &str) -> Result<Rows, NotationError> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();

    let rows = if lines.iter().any(|line| has_bars(line)) {
        parse_with_bars(&lines)?
    } else {
        parse_without_bars(&lines)?
    };

    if could_be_stacked_boards(&rows) {
        return Err(NotationError::StackedBoards);
    }
    Ok(rows)
}

/// Returns whether the rows could be two or more square boards, one above the other, as well as one
/// tall board.
fn could_be_stacked_boards(rows: &Rows) -> bool {
    if !squares::is_board(rows) {
        return false;
    }
    let height = rows.len();
    let width = rows[0].len();
    height >= 2 * width && height.is_multiple_of(width)
}

/// Splits a line at its bars, and trims each of the fields between them.
fn split_at_bars(line: &str) -> Vec<&str> {
    line.split(BARS).map(str::trim).collect()
}

/// Reads a board that has bars between its cells, or at least round its edge.
fn parse_with_bars(lines: &[&str]) -> Result<Rows, NotationError> {
    let dash_meaning = meaning_of_single_dash(lines);
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for line in lines {
        if !is_divider(line, dash_meaning) {
            rows.push(split_at_bars(line));
        }
    }

    if rows.iter().all(|fields| has_bar_at_each_end(fields)) {
        // In a row such as `| X O _ |`, the only bars are those of the border.
        // Such a row splits into an empty field, its three or more cells, and another empty field.
        let has_only_border_bars = |fields: &Vec<&str>| fields.len() == 3 && fields[1].len() >= 3;
        if rows.iter().all(has_only_border_bars) {
            let insides: Vec<&str> = rows.iter().map(|fields| fields[1]).collect();
            return parse_without_bars(&insides);
        }

        if outer_bars_are_a_border(&rows) {
            for fields in &mut rows {
                fields.remove(0);
                fields.pop();
            }
        }
    }

    rows.iter().map(|fields| squares::row_from_words(fields)).collect()
}

/// Says what one dash between bars stands for, as in the line `-|-|-`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DashMeaning {
    FreeCell,
    PartOfDivider,
}

/// Decides whether a line such as `-|-|-` is a row of free cells or a divider. It is a divider only
/// on a board that has some other way to show a free cell.
fn meaning_of_single_dash(lines: &[&str]) -> DashMeaning {
    let has_dash_beside_marks =
        lines.iter().any(|line| !looks_like_divider(line) && line.contains('-'));
    if has_dash_beside_marks {
        return DashMeaning::FreeCell;
    }

    let shows_free_cells_as_blanks = lines.iter().any(|line| has_blank_between_bars(line));
    let column_count = split_at_bars(lines[0]).len();
    let has_too_many_lines_to_be_all_rows = lines.len() > column_count;
    if shows_free_cells_as_blanks || has_too_many_lines_to_be_all_rows {
        DashMeaning::PartOfDivider
    } else {
        DashMeaning::FreeCell
    }
}

/// Returns whether a line has bars, and a blank field that is not outside its outer bars.
fn has_blank_between_bars(line: &str) -> bool {
    let inside_outer_bars = line.trim().trim_matches(BARS);
    has_bars(line) && split_at_bars(inside_outer_bars).contains(&"")
}

/// Returns whether a line of a board with bars is a divider or a border, and not a row of cells.
fn is_divider(line: &str, dash_meaning: DashMeaning) -> bool {
    let has_spaced_dashes = line.contains("- -");
    if !looks_like_divider(line) || has_spaced_dashes {
        return false;
    }
    if !has_bars(line) {
        return true;
    }

    let is_free_cell =
        |field: &str| field.is_empty() || (field == "-" && dash_meaning == DashMeaning::FreeCell);
    let is_row_of_free_cells = split_at_bars(line).into_iter().all(is_free_cell);
    !is_row_of_free_cells
}

/// Returns whether a row, split at its bars, had nothing before its first bar or after its last.
fn has_bar_at_each_end(fields: &[&str]) -> bool {
    matches!(fields, ["", _, .., ""])
}

/// Decides what it means that every row begins and ends with a bar. Either the board has a border,
/// or its two outer columns happen to be free. If it is square as it stands, it has no border.
fn outer_bars_are_a_border(rows: &[Vec<&str>]) -> bool {
    rows.iter().all(|fields| {
        let is_square_as_it_stands = fields.len() == rows.len();
        // The narrowest board has three columns, and the two ends make five fields.
        let is_wide_enough_without_ends = fields.len() >= 5;
        !is_square_as_it_stands && is_wide_enough_without_ends
    })
}

/// Reads a board that has no bars. A space is padding, unless the text makes a board only when its
/// spaces are read as free cells.
fn parse_without_bars(lines: &[&str]) -> Result<Rows, NotationError> {
    let lines = without_dividers(lines);
    let mut rows = Rows::new();
    for line in &lines {
        rows.push(parse_row_without_bars(line)?);
    }

    if !squares::is_board(&rows)
        && let Some(with_spaces_free) = square_board_with_spaces_free(&lines)
    {
        return Ok(with_spaces_free);
    }
    Ok(rows)
}

/// Reads one row whose cells are separated by commas, by spaces, or not at all.
fn parse_row_without_bars(line: &str) -> Result<SquareRow, NotationError> {
    if line.contains(CSV_SEPARATORS) {
        let words: Vec<&str> = line.split(CSV_SEPARATORS).collect();
        return squares::row_from_words(&words);
    }

    // A number can have several digits, so a row with numbers is read word by word.
    let words: Vec<&str> = line.split_whitespace().collect();
    let has_numbers = line.contains(|c: char| c.is_ascii_digit());
    // Fewer than three words cannot be a cell each, because no row is that short.
    if has_numbers && words.len() >= 3 {
        return squares::row_from_words(&words);
    }

    squares::row_ignoring_spaces(line)
}

/// Removes the dividers from a board that has no bars. A line of dashes is kept as a row of free
/// cells if it has as many dashes as the other rows have cells.
fn without_dividers<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let width = width_of_first_certain_row(lines);
    let could_be_row = |line: &str| match (parse_row_without_bars(line), width) {
        (Ok(row), Some(width)) => row.len() == width,
        (Ok(_), None) => true,
        (Err(_), _) => false,
    };
    lines.iter().copied().filter(|line| !looks_like_divider(line) || could_be_row(line)).collect()
}

/// Counts the cells in the first line that cannot be a divider, if there is one and it can be read.
fn width_of_first_certain_row(lines: &[&str]) -> Option<usize> {
    let line = lines.iter().find(|line| !looks_like_divider(line))?;
    let row = parse_row_without_bars(line).ok()?;
    Some(row.len())
}

/// Reads the lines with their spaces as free cells, and returns the rows if they make a square
/// board. There may be one further space between each cell and the next.
fn square_board_with_spaces_free(lines: &[&str]) -> Option<Rows> {
    let cells_are_spaced_out = lines.iter().all(|line| has_space_after_each_cell(line));
    let chars_per_cell = if cells_are_spaced_out { 2 } else { 1 };

    let mut rows = Rows::new();
    for line in lines {
        let cells: String = line.chars().step_by(chars_per_cell).collect();
        rows.push(squares::row_with_spaces_free(&cells).ok()?);
    }

    let is_square_board = squares::is_board(&rows) && rows[0].len() == rows.len();
    if is_square_board { Some(rows) } else { None }
}
