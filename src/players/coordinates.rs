//! The way in which bots name a cell.

use crate::game::{Cell, Rules};

/// A column and a row, counted from 0 at the top left. A bot may name ones that are off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coordinates {
    pub column: i64,
    pub row: i64,
}

impl Coordinates {
    pub fn of_cell(rules: Rules, cell: Cell) -> Self {
        let (column, row) = rules.column_and_row_from_top(cell);
        Self { column: column as i64, row: row as i64 }
    }

    /// Returns the cell at these coordinates, or `None` if they are off the board.
    pub fn to_cell(self, rules: Rules) -> Option<Cell> {
        rules.cell_from_top(self.column, self.row)
    }

    /// Returns the coordinates with the column and the row exchanged.
    pub const fn swapped(self) -> Self {
        Self { column: self.row, row: self.column }
    }
}
