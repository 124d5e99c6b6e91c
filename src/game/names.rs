//! Gives cells and small boards the names that people read and type, such as `4` or `H8`.
//!
//! In ultimate, a *place* is a cell within one of the nine small boards.

use itertools::Itertools;

use super::{Cell, Cells, IllegalMove, Rules, Spot};
use crate::text::printable;

/// A board that is wider than this labels its cells with letters and rows, and not with numbers.
const WIDEST_NUMBERED_BOARD: usize = 5;

/// [`Labels::list_alternatives`] names at most this many cells.
const MOST_ALTERNATIVES: usize = 4;

/// Chooses how cells are written. Text about a board uses the same labels as the board's drawing,
/// which shows either a number in each cell, or letters and rows along its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// A cell is written as its number, as in `4`.
    Numbers,
    /// A cell is written as its column's letter and its row's number, as in `H8`.
    LetterAndRow(Rules),
    /// A cell of ultimate is written as the two digits that one types on the screen, as in `4·7`.
    /// The first digit is the small board, and the second is the place within it.
    BoardAndPlace,
    /// A cell is written for a programmer, as in `(2, 1)`. The row and the column count from 0 at
    /// the top left.
    RowAndColumn(Rules),
}

impl Labels {
    /// Returns the label of one cell, such as `4`, `H8`, `4·7` or `(2, 1)`.
    pub fn label(self, cell: Cell) -> String {
        match self {
            Self::Numbers => cell.to_string(),
            Self::LetterAndRow(rules) => rules.cell_name(cell),
            Self::BoardAndPlace => {
                let Spot { board, place } = Spot::from_cell(cell);
                format!("{board}·{place}")
            }
            Self::RowAndColumn(rules) => {
                let (column, row) = rules.column_and_row_from_top(cell);
                format!("({row}, {column})")
            }
        }
    }

    /// Returns the words for one cell within a sentence, such as `cell 4` or `H8`.
    pub fn phrase(self, cell: Cell) -> String {
        match self {
            Self::Numbers => format!("cell {cell}"),
            Self::BoardAndPlace => {
                let Spot { board, place } = Spot::from_cell(cell);
                format!("cell {place} of board {board}")
            }
            Self::LetterAndRow(_) | Self::RowAndColumn(_) => self.label(cell),
        }
    }

    /// Returns the labels of all the cells, with `separator` between them.
    pub fn list(self, cells: impl IntoIterator<Item = Cell>, separator: &str) -> String {
        cells.into_iter().map(|cell| self.label(cell)).join(separator)
    }

    /// Returns the first few of the cells as alternatives, as in `1, 3 or 5`.
    pub fn list_alternatives(self, cells: Cells) -> String {
        let shown: Vec<Cell> = cells.iter().take(MOST_ALTERNATIVES).collect();
        match shown.as_slice() {
            [] => String::new(),
            [only] => self.label(*only),
            [earlier @ .., last] => {
                let earlier = self.list(earlier.iter().copied(), ", ");
                format!("{earlier} or {}", self.label(*last))
            }
        }
    }

    /// Returns the words for the small board of ultimate in which a move must be made, such as
    /// `the centre board` or `board 4`. For `None` they are `any open board`.
    pub fn describe_board(self, board: Option<usize>) -> String {
        let Some(board) = board else {
            return "any open board".into();
        };
        if self == Self::BoardAndPlace { format!("board {board}") } else { board_name(board) }
    }

    /// Returns the message that explains an illegal move, with cells and boards in these labels.
    pub fn explain_illegal_move(self, illegal: IllegalMove) -> String {
        match illegal {
            IllegalMove::Taken { cell, by } => format!("{} is taken by {by}", self.phrase(cell)),
            IllegalMove::WrongBoard(board) if self == Self::BoardAndPlace => {
                format!("the move must be made in board {board}")
            }
            IllegalMove::ClosedBoard(board) if self == Self::BoardAndPlace => {
                format!("board {board} is closed; play in any open board")
            }
            _ => illegal.to_string(),
        }
    }
}

/// Returns the name of one of ultimate's small boards, such as `the top left board`.
pub fn board_name(board: usize) -> String {
    const NAMES: [&str; 9] = [
        "bottom left",
        "bottom middle",
        "bottom right",
        "middle left",
        "centre",
        "middle right",
        "top left",
        "top middle",
        "top right",
    ];
    format!("the {} board", NAMES[board])
}

/// Reports text that is neither the number nor the name of a cell on the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no cell {text}; the cells are 0 to {last_cell}, or A1 to {}",
    .rules.cell_name(*.last_cell)
)]
pub struct NoSuchCell {
    text: String,
    rules: Rules,
    last_cell: Cell,
}

impl Rules {
    /// Returns the labels that this board has wherever it is shown: numbers on a narrow board, and
    /// names such as `H8` on a wide one.
    pub const fn labels(self) -> Labels {
        if self.width() > WIDEST_NUMBERED_BOARD {
            Labels::LetterAndRow(self)
        } else {
            Labels::Numbers
        }
    }

    /// Returns the labels for the full-screen game, which calls a cell by what one types to play
    /// it. They differ from [`Self::labels`] only in ultimate.
    pub const fn screen_labels(self) -> Labels {
        if self.is_ultimate() { Labels::BoardAndPlace } else { self.labels() }
    }

    /// Returns the capital letter of a column. Column 0 is `A`.
    pub const fn column_letter(column: usize) -> char {
        (b'A' + column as u8) as char
    }

    /// Returns the column that a letter of either case names, if the board has that column.
    pub fn column_of_letter(self, letter: char) -> Option<usize> {
        (0..self.width()).find(|&column| Self::column_letter(column).eq_ignore_ascii_case(&letter))
    }

    /// Returns the name of a cell, such as `H8`. It is the column's letter, and then the row's
    /// number from 1 at the bottom. The letter I is not skipped.
    pub fn cell_name(self, cell: Cell) -> String {
        let (column, row) = self.column_and_row(cell);
        format!("{}{}", Self::column_letter(column), row + 1)
    }

    /// Reads a cell that is written as its name, such as `h8`, or as its number, such as `112`.
    pub fn parse_cell(self, text: &str) -> Result<Cell, NoSuchCell> {
        if let Some(cell) = self.parse_cell_name(text) {
            return Ok(cell);
        }
        if let Some(cell) = self.parse_cell_number(text) {
            return Ok(cell);
        }

        let last_cell = Cell::new(self.cell_count() - 1);
        Err(NoSuchCell { text: printable(text), rules: self, last_cell })
    }

    fn parse_cell_name(self, text: &str) -> Option<Cell> {
        let mut chars = text.chars();
        let column = self.column_of_letter(chars.next()?)?;
        let row_number = parse_digits(chars.as_str())?;

        let is_on_board = (1..=self.height()).contains(&row_number);
        if is_on_board { Some(self.cell_at(column, row_number - 1)) } else { None }
    }

    fn parse_cell_number(self, text: &str) -> Option<Cell> {
        let index = parse_digits(text)?;
        if index < self.cell_count() { Some(Cell::new(index)) } else { None }
    }
}

/// Reads a number that is written in digits alone. `str::parse` would also accept a leading `+`.
fn parse_digits(text: &str) -> Option<usize> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::rules;

    #[test]
    fn names_start_at_the_bottom_left_and_include_i() {
        let rules = rules(19, 19, 5);
        assert_eq!(rules.cell_name(Cell::new(0)), "A1");
        assert_eq!(rules.cell_name(Cell::new(8)), "I1");
        assert_eq!(rules.cell_name(Cell::new(360)), "S19");
    }

    #[test]
    fn every_cell_reads_back_by_name_and_by_number_and_nothing_else_does() {
        let rules = rules(15, 9, 5);
        for cell in rules.cells() {
            for text in
                [rules.cell_name(cell), rules.cell_name(cell).to_lowercase(), cell.to_string()]
            {
                assert_eq!(rules.parse_cell(&text), Ok(cell));
            }
        }
        for text in ["", "h", "h0", "h10", "p1", "135", "+4", "h+4", "é1", "65540"] {
            let message = rules.parse_cell(text).unwrap_err().to_string();
            assert!(message.ends_with("the cells are 0 to 134, or A1 to O9"), "{message}");
        }
    }
}
