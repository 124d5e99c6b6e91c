//! What makes one variant of the game: the board's size and geometry, the line length, misère.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Cell, Cells, Mark, Outcome};

/// A step in columns and rows along each of the four ways that a line can run.
pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Rules {
    width: u8,
    height: u8,
    win: u8,
    misere: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("each side of the board must be 3 to 19 cells, not {0}x{1}")]
    Size(usize, usize),
    #[error("the line length must be from 3 to the longer side, which is {longest}, not {win}")]
    Win { win: usize, longest: usize },
}

impl Rules {
    pub const SIDES: RangeInclusive<usize> = 3..=19;
    pub const CLASSIC: Self = Self { width: 3, height: 3, win: 3, misere: false };

    /// Without `win`, the line length follows the shorter side.
    pub fn new(
        width: usize,
        height: usize,
        win: Option<usize>,
        misere: bool,
    ) -> Result<Self, RulesError> {
        if !Self::SIDES.contains(&width) || !Self::SIDES.contains(&height) {
            return Err(RulesError::Size(width, height));
        }
        let win = win.unwrap_or(match width.min(height) {
            3 => 3,
            4..=6 => 4,
            _ => 5,
        });
        let longest = width.max(height);
        if !(3..=longest).contains(&win) {
            return Err(RulesError::Win { win, longest });
        }
        Ok(Self { width: width as u8, height: height as u8, win: win as u8, misere })
    }

    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// How many marks in a row end the game.
    pub const fn win(self) -> usize {
        self.win as usize
    }

    pub const fn misere(self) -> bool {
        self.misere
    }

    pub const fn cell_count(self) -> usize {
        self.width() * self.height()
    }

    pub const fn is_3x3(self) -> bool {
        self.width == 3 && self.height == 3
    }

    /// The result when `mark` completes a line.
    pub const fn outcome_of_line(self, mark: Mark) -> Outcome {
        Outcome::win_for(if self.misere { mark.other() } else { mark })
    }

    pub fn cells(self) -> Cells {
        Cells::below(self.cell_count())
    }

    /// Columns count from 0 at the left, and rows from 0 at the bottom.
    pub const fn cell_at(self, column: usize, row: usize) -> Cell {
        Cell::new(row * self.width() + column)
    }

    pub const fn column_and_row(self, cell: Cell) -> (usize, usize) {
        (cell.index() % self.width(), cell.index() / self.width())
    }

    pub const fn centre(self) -> Cell {
        self.cell_at(self.width() / 2, self.height() / 2)
    }

    /// The rows in the order that they are drawn: top first.
    pub fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let row = move |row| (0..self.width()).map(move |column| self.cell_at(column, row));
        (0..self.height()).rev().map(row)
    }

    /// The cells from beside `from` to the edge of the board, a step at a time.
    pub fn ray(self, from: Cell, (right, up): (isize, isize)) -> impl Iterator<Item = Cell> {
        let (mut column, mut row) = self.column_and_row(from);
        std::iter::from_fn(move || {
            column = column.wrapping_add_signed(right);
            row = row.wrapping_add_signed(up);
            (column < self.width() && row < self.height()).then(|| self.cell_at(column, row))
        })
    }

    /// Every run of exactly `win` cells.
    pub fn lines(self) -> impl Iterator<Item = Cells> {
        self.cells().iter().flat_map(move |start| {
            DIRECTIONS.into_iter().filter_map(move |direction| {
                let rest = || self.ray(start, direction).take(self.win() - 1);
                (rest().count() == self.win() - 1).then(|| rest().chain([start]).collect())
            })
        })
    }

    /// The cells that touch any of `cells`, corner to corner included.
    pub fn around(self, cells: Cells) -> Cells {
        let steps = DIRECTIONS.map(|(right, up)| [(right, up), (-right, -up)]);
        let steps = steps.as_flattened();
        let beside = |cell| steps.iter().filter_map(move |&step| self.ray(cell, step).next());
        cells.iter().flat_map(beside).collect()
    }

    /// Where one of the board's symmetries, numbered 0 to 7, takes a cell. The first changes nothing,
    /// and on a board that is not square the last four repeat the others.
    pub const fn turned(self, cell: Cell, symmetry: usize) -> Cell {
        let (mut column, mut row) = self.column_and_row(cell);
        if symmetry & 1 != 0 {
            column = self.width() - 1 - column;
        }
        if symmetry & 2 != 0 {
            row = self.height() - 1 - row;
        }
        if symmetry & 4 != 0 && self.width == self.height {
            (column, row) = (row, column);
        }
        self.cell_at(column, row)
    }

    /// Twice the distance from the middle of the board, squared, so that it is whole.
    pub const fn off_centre(self, cell: Cell) -> usize {
        let (column, row) = self.column_and_row(cell);
        (2 * column + 1).abs_diff(self.width()).pow(2)
            + (2 * row + 1).abs_diff(self.height()).pow(2)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)?;
        if !self.is_3x3() {
            write!(f, ", {} in a row", self.win)?;
        }
        if self.misere {
            write!(f, ", misère")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::rules;

    #[test]
    fn the_default_line_length_follows_the_shorter_side() {
        for (width, height, win) in [(3, 19, 3), (4, 4, 4), (9, 6, 4), (7, 7, 5), (19, 19, 5)] {
            assert_eq!(Rules::new(width, height, None, false).unwrap().win(), win);
        }
    }

    #[test]
    fn impossible_rules_are_refused() {
        assert_eq!(Rules::new(2, 3, None, false), Err(RulesError::Size(2, 3)));
        assert_eq!(Rules::new(3, 259, None, false), Err(RulesError::Size(3, 259)));
        for win in [0, 2, 6] {
            let refusal = RulesError::Win { win, longest: 5 };
            assert_eq!(Rules::new(5, 3, Some(win), false), Err(refusal));
        }
    }

    #[test]
    fn boards_have_their_known_numbers_of_lines() {
        assert_eq!(Rules::CLASSIC.lines().count(), 8);
        assert_eq!(rules(5, 3, 5).lines().count(), 3);
        assert_eq!(rules(7, 6, 4).lines().count(), 69);
        assert_eq!(rules(15, 15, 5).lines().count(), 572);
    }
}
