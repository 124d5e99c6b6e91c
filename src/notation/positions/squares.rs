//! Holds a board as it was written, before it is known to be a position or even a rectangle.
//!
//! A *square* is what was written for one cell: a mark, a free cell or a number.

use itertools::Itertools;

use super::NotationError;
use crate::game::{Cell, Mark, Rules};

/// Programming languages print these words for a missing value, so they stand for a free cell.
const NULL_WORDS: [&str; 3] = ["null", "none", "nil"];

/// A square is what was written for one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Taken(Mark),
    Free,
    /// Many programs print a free cell as its number. Others use numbers for the marks, so
    /// [`check_numbers_label_cells`] must pass before this is taken for a free cell.
    Number(i64),
}

/// Holds the squares of one row, from left to right.
pub type SquareRow = Vec<Square>;

/// Holds the rows of a board, top row first. They may differ in length.
pub type Rows = Vec<SquareRow>;

impl Square {
    /// Reads a cell that is written as one character.
    pub fn from_char(c: char) -> Result<Self, NotationError> {
        match c {
            'x' | 'X' => Ok(Self::Taken(Mark::X)),
            'o' | 'O' => Ok(Self::Taken(Mark::O)),
            '.' | '_' | '-' | ' ' | '·' => Ok(Self::Free),
            '0'..='9' => Ok(Self::Number(c as i64 - '0' as i64)),
            _ => Err(NotationError::StrayCharacter(c)),
        }
    }

    /// Reads a cell that stands between separators. It may be empty, one character, a number of any
    /// length, or a word such as `null`.
    pub fn from_word(word: &str) -> Result<Self, NotationError> {
        let word = word.trim();
        if let Ok(number) = word.parse() {
            return Ok(Self::Number(number));
        }
        if NULL_WORDS.iter().any(|null| word.eq_ignore_ascii_case(null)) {
            return Ok(Self::Free);
        }

        let mut chars = word.chars();
        let Some(first) = chars.next() else {
            return Ok(Self::Free);
        };
        let square = Self::from_char(first)?;
        if let Some(second) = chars.next() {
            return Err(NotationError::StrayCharacter(second));
        }
        Ok(square)
    }
}

/// Reads a row that has been split into one word for each cell.
pub fn row_from_words(words: &[&str]) -> Result<SquareRow, NotationError> {
    words.iter().map(|word| Square::from_word(word)).collect()
}

/// Reads a row that has one character for each cell, and in which spaces are only padding.
pub fn row_ignoring_spaces(row: &str) -> Result<SquareRow, NotationError> {
    row.chars().filter(|c| !c.is_whitespace()).map(Square::from_char).collect()
}

/// Reads a row that has one character for each cell, and in which a space is a free cell.
pub fn row_with_spaces_free(row: &str) -> Result<SquareRow, NotationError> {
    row.chars().map(Square::from_char).collect()
}

/// Reads rows that have one character for each cell, and in which a space is a free cell.
pub fn rows_with_spaces_free(rows: &[&str]) -> Result<Rows, NotationError> {
    rows.iter().map(|row| row_with_spaces_free(row)).collect()
}

/// Checks that there are at least two rows, and that all have the same length. A single row of nine
/// cells is accepted too, and is folded into 3x3.
pub fn into_rectangle(rows: Rows) -> Result<Rows, NotationError> {
    let Some(first_row) = rows.first() else {
        return Err(NotationError::OneRow { length: 0 });
    };
    let first_length = first_row.len();

    if rows.len() == 1 {
        if first_length != 9 {
            return Err(NotationError::OneRow { length: first_length });
        }
        return Ok(first_row.chunks(3).map(|row| row.to_vec()).collect());
    }

    for (index, row) in rows.iter().enumerate() {
        let length = row.len();
        if length != first_length {
            return Err(NotationError::RaggedRows { first_length, row: index + 1, length });
        }
    }
    Ok(rows)
}

/// Returns whether the rows make a rectangle that is at least as large as the smallest board.
pub fn is_board(rows: &Rows) -> bool {
    let Ok(rectangle) = into_rectangle(rows.clone()) else {
        return false;
    };
    let height = rectangle.len();
    let width = rectangle[0].len();
    width.min(height) >= *Rules::SIDE_LENGTHS.start()
}

/// Yields each cell of the board with what was written for it, in reading order. The rows must have
/// the size that the rules give.
pub fn cells_with_squares(rows: &Rows, rules: Rules) -> impl Iterator<Item = (Cell, Square)> {
    let cells = rules.rows().flatten();
    let squares = rows.iter().flatten().copied();
    cells.zip(squares)
}

/// Returns whether any free cell is written without a number, such as by a dot or a space.
pub fn has_blanks(rows: &Rows) -> bool {
    rows.iter().flatten().any(|&square| square == Square::Free)
}

/// Returns the cell of a 0 that is the only number on the board, and so may have been typed for O.
pub fn cell_of_lone_zero(rows: &Rows, rules: Rules) -> Option<Cell> {
    let numbered_cells =
        cells_with_squares(rows, rules).filter(|(_, square)| matches!(square, Square::Number(_)));
    match numbered_cells.exactly_one() {
        Ok((cell, Square::Number(0))) => Some(cell),
        _ => None,
    }
}

/// Returns whether the board has a 1 or a 2, and otherwise only blanks. Those numbers may then be the
/// marks of the first and the second player, wherever they stand.
fn has_only_numbers_of_players(rows: &Rows) -> bool {
    let is_player = |square: &Square| matches!(square, Square::Number(1 | 2));
    let written_squares = rows.iter().flatten().filter(|&&square| square != Square::Free);
    let written_squares: Vec<&Square> = written_squares.collect();
    !written_squares.is_empty() && written_squares.into_iter().all(is_player)
}

/// Names the row from which a program starts to number the cells.
#[derive(Clone, Copy)]
enum FirstRow {
    Top,
    Bottom,
}

/// Checks that every number on the board is just the number of the cell in which it stands. The
/// cells may be numbered from 0 or from 1, and from the top row or from the bottom row.
pub fn check_numbers_label_cells(rows: &Rows, rules: Rules) -> Result<(), NotationError> {
    if has_only_numbers_of_players(rows) {
        return Err(NotationError::AmbiguousNumbers);
    }
    for first_row in [FirstRow::Top, FirstRow::Bottom] {
        for first_number in [0, 1] {
            if follows_numbering(rows, rules, first_row, first_number) {
                return Ok(());
            }
        }
    }
    Err(NotationError::AmbiguousNumbers)
}

/// Returns whether every number on the board is its cell's number under one way of numbering them.
fn follows_numbering(rows: &Rows, rules: Rules, first_row: FirstRow, first_number: usize) -> bool {
    for (index_from_top, (cell, square)) in cells_with_squares(rows, rules).enumerate() {
        let index = match first_row {
            FirstRow::Top => index_from_top,
            FirstRow::Bottom => cell.index(),
        };
        if let Square::Number(number) = square
            && number != (first_number + index) as i64
        {
            return false;
        }
    }
    true
}
