//! How the coach names cells, which depends on whom it speaks to.

use crate::game::{Cell, Cells, Rules};

#[derive(Clone, Debug)]
pub struct Voice {
    rules: Rules,
    names_rows_and_columns: bool,
}

impl Voice {
    /// Names cells as the board does.
    pub const fn new(rules: Rules) -> Self {
        Self { rules, names_rows_and_columns: false }
    }

    /// For a programmer, whose rows and columns count from 0 at the top left.
    pub const fn with_rows_and_columns(rules: Rules) -> Self {
        Self { names_rows_and_columns: true, ..Self::new(rules) }
    }

    pub fn cell(&self, cell: Cell) -> String {
        let (column, row) = self.rules.place_from_top(cell);
        if self.names_rows_and_columns {
            format!("({row}, {column})")
        } else {
            self.rules.labels().of(cell)
        }
    }

    /// `1, 3 or 5`, of the first few.
    pub fn any_of(&self, cells: Cells) -> String {
        let mut names = Vec::from_iter(cells.iter().take(4).map(|cell| self.cell(cell)));
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
    }
}
