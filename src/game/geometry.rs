//! The board's geometry: rows, columns and diagonals, neighbours and symmetries.

use std::sync::OnceLock;

use super::{Cell, Cells, Rules};

/// More than the 118 lanes of 20x20, and a power of two.
pub const MOST_LANES: usize = 128;

/// A step in columns and rows along each of the four ways that a line can run.
pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// A place where a line could be made.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub cells: Cells,
    /// A mark of the same side on one of these would make the run too long to count.
    pub spoilers: Cells,
}

/// A lane is a whole row, column or diagonal. This is a cell's lane in one direction, and its place
/// along that lane.
#[derive(Clone, Copy, Default)]
pub struct LanePlace {
    pub lane: u8,
    pub bit: u8,
}

impl Rules {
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
        let (column, row) = (within(column, self.width())?, within(row, self.height())?);
        Some(self.cell_at(column, self.height() - 1 - row))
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
    fn lanes(self) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        DIRECTIONS.into_iter().enumerate().flat_map(move |(direction, (right, up))| {
            let starts = self.cells().filter(|cell| self.ray(cell, (-right, -up)).next().is_none());
            let lane =
                move |start| [start].into_iter().chain(self.ray(start, (right, up))).collect();
            starts.iter().map(move |start| (direction, lane(start)))
        })
    }

    /// For each cell, its place in each direction. The table is built once for each size of board.
    pub fn lane_places(self) -> &'static [[LanePlace; 4]] {
        type Table = OnceLock<Vec<[LanePlace; 4]>>;
        const SIDES: usize = *Rules::SIDES.end() + 1;
        static TABLES: [Table; SIDES * SIDES] = [const { Table::new() }; SIDES * SIDES];
        TABLES[self.width() * SIDES + self.height()].get_or_init(|| {
            let mut places = vec![[LanePlace::default(); 4]; self.cell_count()];
            for (lane, (direction, cells)) in (0..).zip(self.lanes()) {
                for (bit, cell) in (0..).zip(cells) {
                    places[cell.index()][direction] = LanePlace { lane, bit };
                }
            }
            places
        })
    }

    /// Every run of `win` cells.
    pub fn lines(self) -> impl Iterator<Item = Stretch> {
        let win = self.win();
        self.lanes().flat_map(move |(_, lane)| {
            (win..=lane.len()).map(move |end| {
                let cells = lane[end - win..end].iter().copied().collect();
                let flanked = lane.iter().take(end + 1).skip(end.saturating_sub(win + 1));
                let flanks = flanked.copied().collect::<Cells>() - cells;
                Stretch {
                    cells,
                    spoilers: if self.is_line(win + 1) { Cells::NONE } else { flanks },
                }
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
        if symmetry & 4 != 0 && self.width() == self.height() {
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
