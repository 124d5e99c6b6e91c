//! Answers questions about the shape of the board: where a cell is, which cells are its neighbours,
//! where lines can be made, and where a symmetry takes a cell. None of this depends on the marks.
//!
//! These words are used here:
//!
//! - A *lane* is a whole row, column or diagonal.
//! - A *run* is an unbroken sequence of one side's marks, and a *line* is a run that is long enough
//!   to end the game.
//! - An *overline* is a run that is longer than a line needs to be.

use std::iter;
use std::sync::OnceLock;

use super::{Cell, Cells, Rules};

/// A step leads from a cell to a neighbour. It is written as (columns to the right, rows upward).
pub type CellStep = (isize, isize);

/// A line can run in these four directions: along a row, up a column, up to the right, and up to
/// the left.
pub const DIRECTIONS: [CellStep; 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// Returns the step that leads the other way.
#[inline]
pub const fn opposite((right, up): CellStep) -> CellStep {
    (-right, -up)
}

/// A square board has this many symmetries. [`Rules::apply_symmetry`] numbers them from 0.
pub const SYMMETRY_COUNT: usize = 8;

/// No board has more lanes than this. A lane is a whole row, column or diagonal, and 20x20 has 118
/// of them. The number is a power of two, so that `lane % MAX_LANES` is a cheap way to spare a hot
/// loop its bounds check.
pub const MAX_LANES: usize = 128;

/// A lane is a whole row, column or diagonal, from one edge of the board to the other.
struct Lane {
    /// This is an index into [`DIRECTIONS`].
    direction: usize,
    cells: Vec<Cell>,
}

/// Says where a cell lies in one of the four lanes through it. A lane is a whole row, column or
/// diagonal. Fast code keeps the marks of each lane as the bits of one number.
#[derive(Clone, Copy, Default)]
pub struct LanePosition {
    /// This is the number of the lane among all the lanes of the board.
    pub lane: u8,
    /// This is how far along the lane the cell is, counted from 0.
    pub bit: u8,
}

/// A possible line is a place where a line could be made: as many cells in a row as a line needs.
#[derive(Clone, Copy, Debug)]
pub struct PossibleLine {
    pub cells: Cells,
    /// Where overlines do not count, these are the cells just beyond the two ends. A mark of the
    /// same side on one of them would make the run too long. Otherwise the set is empty.
    pub spoilers: Cells,
}

// Cells and their coordinates.
impl Rules {
    /// Returns every cell of the board.
    pub fn cells(self) -> Cells {
        Cells::first_n(self.cell_count())
    }

    /// Returns the cell at a column, counted from 0 at the left, and a row, counted from 0 at the
    /// bottom.
    pub const fn cell_at(self, column: usize, row: usize) -> Cell {
        Cell::new(row * self.width() + column)
    }

    /// Returns a cell's column and row, counted from 0 at the bottom left.
    pub const fn column_and_row(self, cell: Cell) -> (usize, usize) {
        let column = cell.index() % self.width();
        let row = cell.index() / self.width();
        (column, row)
    }

    /// Returns a cell's column and row, counted from 0 at the top left as other programs do.
    pub const fn column_and_row_from_top(self, cell: Cell) -> (usize, usize) {
        let (column, row) = self.column_and_row(cell);
        let row_from_top = self.height() - 1 - row;
        (column, row_from_top)
    }

    /// Returns the cell at a column and a row that are counted from 0 at the top left, or `None` if
    /// they are off the board.
    pub fn cell_from_top(self, column: i64, row_from_top: i64) -> Option<Cell> {
        let column = usize::try_from(column).ok()?;
        let row_from_top = usize::try_from(row_from_top).ok()?;
        if column >= self.width() || row_from_top >= self.height() {
            return None;
        }

        let row = self.height() - 1 - row_from_top;
        Some(self.cell_at(column, row))
    }

    /// Returns the middle cell. Along a side of even length, it is the upper or right one of two.
    pub const fn centre(self) -> Cell {
        self.cell_at(self.width() / 2, self.height() / 2)
    }

    /// Measures how far a cell is from the middle of the board. The measure is the square of twice
    /// the distance, which is always a whole number.
    pub const fn distance_from_centre_squared(self, cell: Cell) -> usize {
        let (column, row) = self.column_and_row(cell);
        let twice_across = (2 * column + 1).abs_diff(self.width());
        let twice_up = (2 * row + 1).abs_diff(self.height());
        twice_across.pow(2) + twice_up.pow(2)
    }

    /// Yields the rows in the order in which they are drawn, top first. Each row yields its cells
    /// from left to right.
    pub fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        (0..self.height()).rev().map(move |row| self.cells_of_row(row))
    }

    fn cells_of_row(self, row: usize) -> impl Iterator<Item = Cell> {
        (0..self.width()).map(move |column| self.cell_at(column, row))
    }

    /// Returns the cell to which one of the board's symmetries takes `cell`.
    ///
    /// The symmetries are numbered 0 to 7, and each bit of the number stands for one reflection. So
    /// symmetry 0 changes nothing. On a board that is not square, 4 to 7 repeat 0 to 3.
    pub const fn apply_symmetry(self, cell: Cell, symmetry: usize) -> Cell {
        let swaps_left_and_right = symmetry & 0b001 != 0;
        let swaps_top_and_bottom = symmetry & 0b010 != 0;
        let swaps_rows_and_columns = symmetry & 0b100 != 0;

        let (mut column, mut row) = self.column_and_row(cell);
        if swaps_left_and_right {
            column = self.width() - 1 - column;
        }
        if swaps_top_and_bottom {
            row = self.height() - 1 - row;
        }
        if swaps_rows_and_columns && self.width() == self.height() {
            std::mem::swap(&mut column, &mut row);
        }
        self.cell_at(column, row)
    }
}

// Neighbours.
impl Rules {
    /// Yields the cells that are reached by repeating a step from `from`, up to the edge of the
    /// board. `from` itself is not included.
    pub fn ray(self, from: Cell, (right, up): CellStep) -> impl Iterator<Item = Cell> {
        let (mut column, mut row) = self.column_and_row(from);
        iter::from_fn(move || {
            // A step below zero wraps round to a huge number, so one comparison finds both edges.
            column = column.wrapping_add_signed(right);
            row = row.wrapping_add_signed(up);
            let is_on_board = column < self.width() && row < self.height();
            if is_on_board { Some(self.cell_at(column, row)) } else { None }
        })
    }

    /// Returns the cell that is one step from `cell`, or `None` at the edge of the board.
    #[inline]
    fn neighbour(self, cell: Cell, step: CellStep) -> Option<Cell> {
        self.ray(cell, step).next()
    }

    /// Returns the cells that touch any of `cells`, at a side or at a corner.
    pub fn neighbours_of(self, cells: Cells) -> Cells {
        let mut neighbours = Cells::NONE;
        for cell in cells {
            for step in DIRECTIONS {
                if let Some(ahead) = self.neighbour(cell, step) {
                    neighbours.insert(ahead);
                }
                if let Some(behind) = self.neighbour(cell, opposite(step)) {
                    neighbours.insert(behind);
                }
            }
        }
        neighbours
    }

    /// Returns whether two cells lie in one row, column or diagonal, and are close enough to be
    /// part of the same line.
    pub fn share_a_line(self, a: Cell, b: Cell) -> bool {
        let (column_a, row_a) = self.column_and_row(a);
        let (column_b, row_b) = self.column_and_row(b);
        let columns_apart = column_a.abs_diff(column_b);
        let rows_apart = row_a.abs_diff(row_b);

        let are_aligned = columns_apart == 0 || rows_apart == 0 || columns_apart == rows_apart;
        are_aligned && columns_apart.max(rows_apart) < self.line_length()
    }
}

// Lanes, and the places along them where a line can be made.
impl Rules {
    /// Yields every row, column and diagonal of the board.
    fn lanes(self) -> impl Iterator<Item = Lane> {
        (0..DIRECTIONS.len()).flat_map(move |direction| self.lanes_in_direction(direction))
    }

    /// Yields the lanes that run in the direction `DIRECTIONS[direction]`.
    fn lanes_in_direction(self, direction: usize) -> impl Iterator<Item = Lane> {
        let step = DIRECTIONS[direction];
        let begins_a_lane = |cell| self.neighbour(cell, opposite(step)).is_none();
        let first_cells = self.cells().filter(begins_a_lane);

        first_cells.iter().map(move |first| {
            let cells = iter::once(first).chain(self.ray(first, step)).collect();
            Lane { direction, cells }
        })
    }

    /// Returns a table that says where each cell lies in the four lanes through it. Index it by
    /// the cell's number and then by the direction. It is built once for each size of board.
    pub fn lane_positions(self) -> &'static [[LanePosition; 4]] {
        const SIDE_LIMIT: usize = *Rules::SIDE_LENGTHS.end() + 1;
        const SIZE_COUNT: usize = SIDE_LIMIT * SIDE_LIMIT;
        static TABLES_BY_SIZE: [OnceLock<Vec<[LanePosition; 4]>>; SIZE_COUNT] =
            [const { OnceLock::new() }; SIZE_COUNT];

        let table = &TABLES_BY_SIZE[self.width() * SIDE_LIMIT + self.height()];
        table.get_or_init(|| self.build_lane_positions())
    }

    fn build_lane_positions(self) -> Vec<[LanePosition; 4]> {
        let mut positions = vec![[LanePosition::default(); 4]; self.cell_count()];
        for (lane_number, lane) in self.lanes().enumerate() {
            for (distance_along, cell) in lane.cells.iter().enumerate() {
                let position = LanePosition { lane: lane_number as u8, bit: distance_along as u8 };
                positions[cell.index()][lane.direction] = position;
            }
        }
        positions
    }

    /// Yields every place on the board where a line could be made.
    pub fn possible_lines(self) -> impl Iterator<Item = PossibleLine> {
        self.lanes().flat_map(move |lane| self.possible_lines_along(lane))
    }

    /// Yields every place in one lane where a line could be made. A short lane has none.
    fn possible_lines_along(self, lane: Lane) -> impl Iterator<Item = PossibleLine> {
        let line_count = (lane.cells.len() + 1).saturating_sub(self.line_length());
        (0..line_count).map(move |start| self.possible_line_from(&lane, start))
    }

    /// Returns the possible line that begins `start` cells along a lane.
    fn possible_line_from(self, lane: &Lane, start: usize) -> PossibleLine {
        let end = start + self.line_length();
        let cells = lane.cells[start..end].iter().copied().collect();

        let mut spoilers = Cells::NONE;
        let longer_run_counts = self.is_line(self.line_length() + 1);
        if !longer_run_counts {
            if start > 0 {
                spoilers.insert(lane.cells[start - 1]);
            }
            if end < lane.cells.len() {
                spoilers.insert(lane.cells[end]);
            }
        }
        PossibleLine { cells, spoilers }
    }
}
