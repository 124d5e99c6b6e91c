//! What cells are called: a number, or a name such as `H8`.

use itertools::Itertools;

use super::{Cell, Cells, IllegalMove, Rules, Spot};

/// Whether a board shows its cells' numbers, or letters and rows on its edges. Text about a board
/// calls the cells as the board does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    Numbers,
    Names(Rules),
    /// In ultimate, on the screen: the digits that one types, for a small board and a place in it.
    Digits,
    /// For a programmer, whose rows and columns count from 0 at the top left.
    RowAndColumn(Rules),
}

impl Labels {
    pub fn list(self, cells: impl IntoIterator<Item = Cell>, between: &str) -> String {
        cells.into_iter().map(|cell| self.of(cell)).join(between)
    }

    /// `1, 3 or 5`, of the first few.
    pub fn any_of(self, cells: Cells) -> String {
        let mut names = Vec::from_iter(cells.iter().take(4).map(|cell| self.of(cell)));
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
    }

    /// `4`, `H8`, `4·7` or `(2, 1)`.
    pub fn of(self, cell: Cell) -> String {
        match self {
            Self::Numbers => cell.to_string(),
            Self::Names(rules) => rules.name(cell),
            Self::Digits => format!("{}·{}", Spot::of(cell).board, Spot::of(cell).place),
            Self::RowAndColumn(rules) => {
                let (column, row) = rules.place_from_top(cell);
                format!("({row}, {column})")
            }
        }
    }

    /// `cell 4` or `H8`, for a sentence.
    pub fn phrase(self, cell: Cell) -> String {
        match self {
            Self::Numbers => format!("cell {cell}"),
            Self::Digits => {
                format!("cell {} of board {}", Spot::of(cell).place, Spot::of(cell).board)
            }
            Self::Names(_) | Self::RowAndColumn(_) => self.of(cell),
        }
    }

    /// One of ultimate's small boards or, without one, where a free move can go.
    pub fn board(self, board: Option<usize>) -> String {
        match board {
            None => "any open board".into(),
            Some(board) if self == Self::Digits => format!("board {board}"),
            Some(board) => board_name(board),
        }
    }

    pub fn refusal(self, illegal: IllegalMove) -> String {
        match (illegal, self) {
            (IllegalMove::Taken { cell, by }, _) => {
                format!("{} is taken by {by}", self.phrase(cell))
            }
            (IllegalMove::WrongBoard(board), Self::Digits) => {
                format!("the move must be made in board {board}")
            }
            (IllegalMove::ClosedBoard(board), Self::Digits) => {
                format!("board {board} is closed; play in any open board")
            }
            _ => illegal.to_string(),
        }
    }
}

/// One of ultimate's small boards, such as `the top left board`.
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

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no cell {text}; the cells are 0 to {last}, or A1 to {}", .rules.name(*.last))]
pub struct NoSuchCell {
    text: String,
    rules: Rules,
    last: Cell,
}

impl Rules {
    /// A board wider than five cells has letters, wherever it is shown.
    pub const fn labels(self) -> Labels {
        if self.width() > 5 { Labels::Names(self) } else { Labels::Numbers }
    }

    /// The full-screen game calls a cell by what one types to play it.
    pub const fn screen_labels(self) -> Labels {
        if self.is_ultimate() { Labels::Digits } else { self.labels() }
    }

    pub const fn column_letter(column: usize) -> char {
        (b'A' + column as u8) as char
    }

    pub fn column_of(self, letter: char) -> Option<usize> {
        (0..self.width()).find(|&column| Self::column_letter(column).eq_ignore_ascii_case(&letter))
    }

    /// A column's letter, I included, and a row's number from the bottom.
    pub fn name(self, cell: Cell) -> String {
        let (column, row) = self.column_and_row(cell);
        format!("{}{}", Self::column_letter(column), row + 1)
    }

    /// A cell by its number or its name.
    pub fn parse_cell(self, text: &str) -> Result<Cell, NoSuchCell> {
        let number = |digits: &str| {
            digits.parse::<usize>().ok().filter(|_| digits.bytes().all(|b| b.is_ascii_digit()))
        };
        let cell = match text.chars().next().and_then(|letter| self.column_of(letter)) {
            Some(column) => number(&text[1..])
                .filter(|row| (1..=self.height()).contains(row))
                .map(|row| self.cell_at(column, row - 1)),
            None => number(text).filter(|&index| index < self.cell_count()).map(Cell::new),
        };
        cell.ok_or_else(|| NoSuchCell {
            text: crate::text::printable(text),
            rules: self,
            last: Cell::new(self.cell_count() - 1),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::rules;

    #[test]
    fn names_start_at_the_bottom_left_and_include_i() {
        let names = [0, 8, 360].map(|cell| rules(19, 19, 5).name(Cell::new(cell)));
        assert_eq!(names, ["A1", "I1", "S19"]);
    }

    #[test]
    fn every_cell_reads_back_by_name_and_by_number_and_nothing_else_does() {
        let rules = rules(15, 9, 5);
        for cell in rules.cells() {
            for text in [rules.name(cell), rules.name(cell).to_lowercase(), cell.to_string()] {
                assert_eq!(rules.parse_cell(&text), Ok(cell));
            }
        }
        for text in ["", "h", "h0", "h10", "p1", "135", "+4", "h+4", "é1", "65540"] {
            let message = rules.parse_cell(text).unwrap_err().to_string();
            assert!(message.ends_with("the cells are 0 to 134, or A1 to O9"), "{message}");
        }
    }
}
