//! What makes one variant of the game: the board's size and geometry, and what ends it.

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
    /// Whether a run longer than `win` is a line too.
    #[serde(skip_serializing_if = "Clone::clone")]
    overline: bool,
}

/// The rules apart from the board's size, which a position or a file gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Without it, the line length follows the shorter side.
    pub win: Option<usize>,
    pub misere: bool,
    pub overline: bool,
}

impl Variant {
    pub const ORDINARY: Self = Self { win: None, misere: false, overline: true };

    /// `base`, with whatever is out of the ordinary here.
    pub fn over(self, base: Self) -> Self {
        Self {
            win: self.win.or(base.win),
            misere: self.misere || base.misere,
            overline: self.overline && base.overline,
        }
    }
}

/// A place where a line could be made.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub cells: Cells,
    /// A mark of the same side on one of these would make the run too long to count.
    pub spoilers: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("each side of the board must be 3 to 20 cells, not {0}x{1}")]
    Size(usize, usize),
    #[error("the line length must be from 3 to the longer side, which is {longest}, not {win}")]
    Win { win: usize, longest: usize },
}

impl Rules {
    pub const SIDES: RangeInclusive<usize> = 3..=20;
    pub const CLASSIC: Self = Self { width: 3, height: 3, win: 3, misere: false, overline: true };

    pub fn new(width: usize, height: usize, variant: Variant) -> Result<Self, RulesError> {
        let Variant { win, misere, overline } = variant;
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
        Ok(Self { width: width as u8, height: height as u8, win: win as u8, misere, overline })
    }

    pub const fn variant(self) -> Variant {
        Variant { win: Some(self.win()), misere: self.misere, overline: self.overline }
    }

    pub const fn with_overline(self, overline: bool) -> Self {
        Self { overline, ..self }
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

    pub const fn overline(self) -> bool {
        self.overline
    }

    /// Whether so many marks in a row end the game. This is the only place that says so: the
    /// tables of the solver, the search and the simulator are all derived from it.
    pub const fn is_line(self, run: usize) -> bool {
        run == self.win() || (self.overline && run > self.win())
    }

    /// Whether a mark on `cell` would stand in a line with these `marks`.
    pub fn makes_line(self, marks: &Cells, cell: Cell) -> bool {
        let run = |step| self.ray(cell, step).take_while(|&next| marks.contains(next)).count();
        DIRECTIONS
            .into_iter()
            .any(|(right, up)| self.is_line(run((right, up)) + 1 + run((-right, -up))))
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

    /// The column and the row from 0 at the top left, as other programs count them.
    pub const fn place_from_top(self, cell: Cell) -> (usize, usize) {
        let (column, row) = self.column_and_row(cell);
        (column, self.height() - 1 - row)
    }

    pub fn cell_from_top(self, column: i64, row: i64) -> Option<Cell> {
        let within = |at, length| usize::try_from(at).ok().filter(|&at| at < length);
        Some(self.cell_at(
            within(column, self.width())?,
            self.height() - 1 - within(row, self.height())?,
        ))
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

    /// Every row, column and diagonal from edge to edge, with its place in [`DIRECTIONS`].
    pub fn lanes(self) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        DIRECTIONS.into_iter().enumerate().flat_map(move |(direction, (right, up))| {
            let starts = self.cells().filter(|cell| self.ray(cell, (-right, -up)).next().is_none());
            let lane =
                move |start| [start].into_iter().chain(self.ray(start, (right, up))).collect();
            starts.iter().map(move |start| (direction, lane(start)))
        })
    }

    /// Every run of `win` cells.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        let win = self.win();
        self.lanes().flat_map(move |(_, lane)| {
            (win..=lane.len()).map(move |end| {
                let cells = lane[end - win..end].iter().copied().collect();
                let flanked = lane.iter().take(end + 1).skip(end.saturating_sub(win + 1));
                let flanks = flanked.copied().collect::<Cells>() - cells;
                Line { cells, spoilers: if self.is_line(win + 1) { Cells::NONE } else { flanks } }
            })
        })
    }

    /// Whether two cells are close enough, in a row, a column or a diagonal, to be in one line.
    pub fn share_a_line(self, a: Cell, b: Cell) -> bool {
        let (a, b) = (self.column_and_row(a), self.column_and_row(b));
        let (across, up) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        (across == 0 || up == 0 || across == up) && across.max(up) < self.win()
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
        if !self.is_3x3() || !self.overline {
            write!(f, ", {}{} in a row", if self.overline { "" } else { "exactly " }, self.win)?;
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
            assert_eq!(Rules::new(width, height, Variant::ORDINARY).unwrap().win(), win);
        }
    }

    #[test]
    fn impossible_rules_are_refused() {
        assert_eq!(Rules::new(2, 3, Variant::ORDINARY), Err(RulesError::Size(2, 3)));
        assert_eq!(Rules::new(3, 259, Variant::ORDINARY), Err(RulesError::Size(3, 259)));
        for win in [0, 2, 6] {
            let refusal = RulesError::Win { win, longest: 5 };
            assert_eq!(
                Rules::new(5, 3, Variant { win: Some(win), misere: false, overline: true }),
                Err(refusal)
            );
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
