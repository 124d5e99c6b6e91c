//! Reads and writes positions as text.
//!
//! Our own notation is one line, as in `..o/.x./...`. Boards are also read as other programs print
//! them: as a list, or as a grid over several lines. The top row always comes first.
//!
//! Each of those forms is first read into rows of [`Square`]s, and the rows then become a position.
//!
//! A *square* is what was written for one cell: a mark, a free cell or a number. In ultimate, the
//! *target* is the small board in which the next move must be made.

mod error;
mod grid;
mod last_move;
mod list;
mod printed_ultimate;
mod splitter;
mod squares;

use std::fmt;

use crate::game::{BySide, Cells, Mark, Position, RuleFields, Rules};
use squares::{Rows, Square};

pub use error::NotationError;
pub use printed_ultimate::has_forced_board_line;
pub use splitter::PositionSplitter;

/// Any of these characters separates the rows of a board that is written on one line.
const ROW_SEPARATORS: [char; 3] = ['/', ',', '|'];

/// Reads one position, and checks that a game could reach it.
///
/// The size of the board comes from the text, and the other rules come from `assumed`.
/// `turn_if_equal` is the side to move when both have the same number of marks. In ultimate, a
/// suffix such as `@4` names the small board to play in.
pub fn parse_position(
    text: &str,
    assumed: RuleFields,
    turn_if_equal: Mark,
) -> Result<Position, NotationError> {
    if assumed.ultimate == Some(true) {
        return parse_ultimate(text, assumed, turn_if_equal);
    }

    match parse_marks_and_target(text, assumed, turn_if_equal) {
        Ok(position) => Ok(position),
        Err(NotationError::Unreachable(cause)) => Err(cause.into()),
        Err(_) if has_forced_board_line(text) => Err(NotationError::PrintedUltimate),
        Err(error) => Err(error),
    }
}

/// Reads a position of ultimate. Every fault in its spelling gets the same error, which shows how
/// such a position is written.
fn parse_ultimate(
    text: &str,
    assumed: RuleFields,
    turn_if_equal: Mark,
) -> Result<Position, NotationError> {
    // One command-line argument may hold a whole printed board.
    let respelled = printed_ultimate::to_our_notation(text);
    let text = respelled.as_deref().unwrap_or(text);

    let position = match parse_marks_and_target(text, assumed, turn_if_equal) {
        Ok(position) => position,
        Err(NotationError::Unreachable(cause)) => return Err(cause.into()),
        Err(NotationError::AmbiguousZero) => return Err(NotationError::AmbiguousZero),
        Err(_) => return Err(NotationError::NotUltimate),
    };
    position.check_answers()?;
    last_move::check_last_move(&position)?;
    Ok(position)
}

/// Reads a board that may be followed by `@` and the number of the small board to play in.
fn parse_marks_and_target(
    text: &str,
    assumed: RuleFields,
    turn_if_equal: Mark,
) -> Result<Position, NotationError> {
    let Some((marks_text, target_text)) = text.rsplit_once('@') else {
        return parse_marks(text, assumed, turn_if_equal);
    };
    let Ok(target) = target_text.trim().parse() else {
        return Err(NotationError::StrayCharacter('@'));
    };

    let position = parse_marks(marks_text, assumed, turn_if_equal)?;
    if !position.rules().is_ultimate() {
        return Err(NotationError::TargetOutsideUltimate);
    }
    Ok(position.with_target(target)?)
}

/// Reads a board in any of the forms that are understood, with no `@` after it.
fn parse_marks(
    text: &str,
    assumed: RuleFields,
    turn_if_equal: Mark,
) -> Result<Position, NotationError> {
    let rows = squares::into_rectangle(parse_rows(text)?)?;
    let size = RuleFields::of_size(rows[0].len(), rows.len());
    let rules = Rules::new(size.with_defaults(assumed))?;
    squares::check_numbers_label_cells(&rows, rules)?;

    let mut marks = BySide::<Cells>::default();
    for (cell, square) in squares::cells_with_squares(&rows, rules) {
        if let Square::Taken(mark) = square {
            marks[mark].insert(cell);
        }
    }

    // A program that lists its free cells by number is left with a lone 0 when that cell is the last.
    let is_list_of_numbered_cells = list::is_list(text.trim()) && !squares::has_blanks(&rows);
    if let Some(cell) = squares::cell_of_lone_zero(&rows, rules)
        && !is_list_of_numbered_cells
    {
        let mut marks_if_o = marks;
        marks_if_o[Mark::O].insert(cell);
        if Position::from_reachable_marks(rules, marks_if_o, turn_if_equal).is_ok() {
            return Err(NotationError::AmbiguousZero);
        }
    }
    Ok(Position::from_reachable_marks(rules, marks, turn_if_equal)?)
}

/// Decides whether a board is written as a list, as a grid or on one line, and reads its rows.
fn parse_rows(text: &str) -> Result<Rows, NotationError> {
    let trimmed = text.trim();
    if list::is_list(trimmed) {
        list::parse_rows(trimmed)
    } else if trimmed.contains('\n') {
        grid::parse_rows(text)
    } else {
        // Spaces at the ends of the line are kept, because they may be free cells.
        parse_one_line(text.trim_matches(['\r', '\n']))
    }
}

/// Reads a board that is written on one line. A space is padding, unless the text makes a board
/// only when its spaces are read as free cells.
fn parse_one_line(line: &str) -> Result<Rows, NotationError> {
    let fields: Vec<&str> = line.split(ROW_SEPARATORS).collect();

    // In a 3x3 board such as `,,o,,x,,,,` the separators stand between cells and not between rows.
    let has_one_cell_in_each_field = fields.iter().all(|field| field.trim().len() <= 1);
    if fields.len() == 9 && has_one_cell_in_each_field {
        return Ok(vec![squares::row_from_words(&fields)?]);
    }

    let trimmed = line.trim_matches(|c: char| ROW_SEPARATORS.contains(&c) || c.is_whitespace());
    let mut ignoring_spaces = Rows::new();
    for row in trimmed.split(ROW_SEPARATORS) {
        ignoring_spaces.push(squares::row_ignoring_spaces(row)?);
    }

    if !squares::is_board(&ignoring_spaces)
        && let Ok(with_spaces_free) = squares::rows_with_spaces_free(&fields)
        && squares::is_board(&with_spaces_free)
    {
        return Ok(with_spaces_free);
    }
    Ok(ignoring_spaces)
}

/// Writes a position in our own notation, as in `..o/.x./...`. If a move of ultimate must be made
/// in one small board, `@` and the number of that board follow.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, row) in self.rules().rows().enumerate() {
            if index > 0 {
                f.write_str("/")?;
            }
            for cell in row {
                match self.mark_at(cell) {
                    Some(mark) => f.write_str(mark.as_str())?,
                    None => f.write_str(".")?,
                }
            }
        }

        if let Some(board) = self.target_board() {
            write!(f, "@{board}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
