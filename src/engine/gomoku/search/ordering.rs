//! Move ordering decides which cells are worth trying, and which come first. Each move gets a
//! *priority* in points, which is higher the likelier the move is to be the best.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *node* is a position that a search visits.
//! - A *pattern* is what a mark on a free cell would make in all four directions.
//! - A *shape* is what a mark on a free cell would make along one row, column or diagonal, such as
//!   three in a row.
//! - The *root* is the position that a search starts from.

use std::cmp::Reverse;

use strum::VariantArray;

use super::weights::{
    MOVER_HALF, OPPONENT_HALF, ORDERING_ROWS, PRIORITY_PARTS, both_shapes_row, corner_row,
    last_move_row,
};
use crate::engine::gomoku::threats::{Threat, ThreatMap};
use crate::game::{Cell, Cells, Rules};

/// Pressure is the most that the opponent could do with their next move. The more that is, the more
/// a block is worth beside a move that builds, so each has weights of its own.
#[derive(Clone, Copy, VariantArray)]
pub enum Pressure {
    /// The opponent could make two ways to complete a line.
    Fork,
    /// The opponent could make an open three together with another, or with a four.
    DoubleThreat,
    /// The opponent could make an open three.
    OpenThree,
    /// The opponent could make no open three.
    None,
}

impl Pressure {
    pub const COUNT: usize = Self::VARIANTS.len();
}

impl ThreatMap {
    /// Returns the free cells where a mark would build on the mover's marks or block the
    /// opponent's. If there are none, it returns every free cell.
    pub fn candidate_moves(&self) -> Cells {
        let useless_to_mover = self.cells_making(self.turn(), Threat::None);
        let useless_to_opponent = self.cells_making(self.turn().other(), Threat::None);
        let useful = self.free() - (useless_to_mover & useless_to_opponent);
        if useful.is_empty() { self.free() } else { useful }
    }

    /// Returns the pressure that the mover is under.
    #[inline]
    pub fn pressure(&self) -> Pressure {
        let opponent_can_make = |threat| self.can_make(self.turn().other(), threat);
        if opponent_can_make(Threat::Fork) {
            Pressure::Fork
        } else if opponent_can_make(Threat::FourThree) || opponent_can_make(Threat::DoubleThree) {
            Pressure::DoubleThreat
        } else if opponent_can_make(Threat::OpenThree) {
            Pressure::OpenThree
        } else {
            Pressure::None
        }
    }

    /// Returns the priority of a move on `cell`, from the pattern that it makes and the one that it
    /// blocks.
    pub fn priority(&self, cell: Cell) -> i32 {
        let making = self.appraisal(self.turn(), cell).priority_of_making;
        let blocking = self.appraisal(self.turn().other(), cell).priority_of_blocking;
        i32::from(making) + i32::from(blocking)
    }

    /// Returns `cells` with the highest priority first. Among equals, the most central comes first.
    pub fn by_priority(&self, cells: Cells) -> Vec<Cell> {
        let mut ordered: Vec<Cell> = cells.iter().collect();
        ordered.sort_by_cached_key(|&cell| {
            let distance_from_centre = self.rules().distance_from_centre_squared(cell);
            (Reverse(self.priority(cell)), distance_from_centre)
        });
        ordered
    }
}

/// These are points of priority, with one number for each [`Pressure`].
type PointsByPressure = [i16; Pressure::COUNT];

/// Adds up these `rows` of ordering weights, and returns the sums in whole points.
pub fn ordering_points(rows: &[usize]) -> PointsByPressure {
    std::array::from_fn(|pressure| {
        let parts: i32 = rows.iter().map(|&row| ORDERING_ROWS[row][pressure]).sum();
        (parts / PRIORITY_PARTS) as i16
    })
}

/// These tables give moves their priorities below the root of a search. Besides a move's patterns,
/// they weigh the pressure, and how near the move is to each side's last move and to the edges.
///
/// To need no division in the search, they number the cells as if the board were twice as wide. The
/// difference between two such *wide indices* then stands for exactly one offset across and up.
pub struct OrderingTables {
    points_by_row: Vec<PointsByPressure>,
    /// For each offset, this holds the points for being that far from the mover's last move, and
    /// then the points for being that far from the opponent's.
    points_by_offset: Vec<[PointsByPressure; 2]>,
    cells: Vec<CellEntry>,
    /// This is where the offset of zero lies in `points_by_offset`.
    zero_offset_index: usize,
}

struct CellEntry {
    wide_index: usize,
    /// The cell gets these points for how near it is to the edges.
    points: PointsByPressure,
}

impl OrderingTables {
    pub fn new(rules: Rules) -> Self {
        let width = rules.width();
        let height = rules.height();
        let wide_index = |column: usize, row: usize| row * 2 * width + column;
        let points_by_row: Vec<PointsByPressure> =
            (0..ORDERING_ROWS.len()).map(|row| ordering_points(&[row])).collect();

        // The offsets form a grid twice as wide and high as the board, with zero in its middle.
        let mut points_by_offset = Vec::with_capacity(4 * width * height);
        for row in 0..2 * height {
            for column in 0..2 * width {
                let across = column.abs_diff(width);
                let up = row.abs_diff(height);
                let points_for = |half| points_by_row[last_move_row(across, up, half)];
                points_by_offset.push([MOVER_HALF, OPPONENT_HALF].map(points_for));
            }
        }

        let mut cells = Vec::with_capacity(rules.cell_count());
        for cell in rules.cells() {
            let (column, row) = rules.column_and_row(cell);
            let points = points_by_row[corner_row(rules, cell)];
            cells.push(CellEntry { wide_index: wide_index(column, row), points });
        }

        let zero_offset_index = wide_index(width, height);
        Self { points_by_row, points_by_offset, cells, zero_offset_index }
    }

    /// Returns a function that gives the priority of each move in the position on `map`.
    #[inline]
    pub fn priorities_in(&self, map: &ThreatMap) -> impl Fn(Cell) -> i32 {
        let mover = map.turn();
        let pressure = map.pressure() as usize;
        let last_moves = map.last_moves();
        let shifts_by_half = [last_moves.by_mover, last_moves.by_opponent]
            .map(|last_move| last_move.map(|cell| self.shift_for(cell)));

        move |cell| {
            let made = map.appraisal(mover, cell);
            let blocked = map.appraisal(mover.other(), cell);
            let shapes_row = both_shapes_row(made.strongest_shape, blocked.strongest_shape);
            let entry = &self.cells[cell.index()];

            let mut priority = i32::from(made.ordering_of_making[pressure])
                + i32::from(blocked.ordering_of_blocking[pressure])
                + i32::from(self.points_by_row[shapes_row][pressure])
                + i32::from(entry.points[pressure]);
            for (half, shift) in shifts_by_half.into_iter().enumerate() {
                if let Some(shift) = shift {
                    let points = &self.points_by_offset[shift + entry.wide_index][half];
                    priority += i32::from(points[pressure]);
                }
            }
            priority
        }
    }

    /// A cell's points are at the index `zero_offset_index + wide(cell) - wide(last_move)`. This returns
    /// the part of that sum which is the same for every cell.
    #[inline]
    fn shift_for(&self, last_move: Cell) -> usize {
        self.zero_offset_index - self.cells[last_move.index()].wide_index
    }
}

/// A move picker hands out one node's moves, the highest priority first. Most nodes end after a
/// move or two, so it looks for the highest each time and never sorts.
#[derive(Default)]
pub struct MovePicker {
    /// For speed, each move is one number, with its priority in the high bits and its cell in the
    /// low.
    packed_moves: Vec<i32>,
}

pub struct PickedMove {
    pub cell: Cell,
    pub priority: i32,
}

impl MovePicker {
    /// This many bits hold the number of any cell, since the largest board has 400.
    const CELL_BITS: u32 = 9;
    const CELL_MASK: i32 = (1 << Self::CELL_BITS) - 1;

    /// Replaces the moves that are left with `cells`.
    pub fn fill(&mut self, cells: Cells, priority_of: impl Fn(Cell) -> i32) {
        let pack = |cell: Cell| (priority_of(cell) << Self::CELL_BITS) | cell.index() as i32;
        self.packed_moves.clear();
        self.packed_moves.extend(cells.iter().map(pack));
    }

    /// Removes and returns the move with the highest priority.
    pub fn pick(&mut self) -> Option<PickedMove> {
        let highest = self.packed_moves.iter().copied().max()?;
        let index = self.packed_moves.iter().position(|&packed| packed == highest)?;
        self.packed_moves.swap_remove(index);

        let cell = Cell::new((highest & Self::CELL_MASK) as usize);
        Some(PickedMove { cell, priority: highest >> Self::CELL_BITS })
    }
}
