//! Move ordering decides which cells are worth trying, and which come first. Each move gets a
//! *priority* in points, which is higher the likelier the move is to be the best.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *node* is a position that a search visits.
//! - A *pattern* is what a mark on a free cell would make in all four directions.
//! - A row of weights has two *halves*: the first counts for the side to move, and the second for
//!   its opponent.

use std::cmp::Reverse;

use super::weights::{MOVER_HALF, OPPONENT_HALF, PRIORITY_PARTS, PRIORITY_ROWS, offset_row};
use crate::engine::gomoku::threats::{LastMoves, Threat, ThreatMap};
use crate::game::{Cell, Cells, Rules};

impl ThreatMap {
    /// Returns the free cells where a mark would build on the mover's marks or block the
    /// opponent's. If there are none, it returns every free cell.
    pub fn candidate_moves(&self) -> Cells {
        let useless_to_mover = self.cells_making(self.turn(), Threat::None);
        let useless_to_opponent = self.cells_making(self.turn().other(), Threat::None);
        let useful = self.free() - (useless_to_mover & useless_to_opponent);
        if useful.is_empty() { self.free() } else { useful }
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

/// This table holds what a move's priority gains or loses by how near it is to each side's last
/// move.
///
/// To need no division in the search, it numbers the cells as if the board were twice as wide. The
/// difference between two such *wide indices* then stands for exactly one offset across and up.
pub struct NearnessBonuses {
    /// For each offset, this holds the bonus for being that far from the mover's last move, and
    /// then the bonus for being that far from the opponent's.
    bonuses_by_offset: Vec<[i16; 2]>,
    /// This list gives each cell's wide index.
    wide_indices: Vec<usize>,
    /// This is where the offset of zero lies in `bonuses_by_offset`.
    zero_offset_index: usize,
}

impl NearnessBonuses {
    pub fn new(rules: Rules) -> Self {
        let width = rules.width();
        let height = rules.height();
        let wide_index = |column: usize, row: usize| row * 2 * width + column;

        // The offsets form a grid twice as wide and high as the board, with zero in its middle.
        let mut bonuses_by_offset = Vec::with_capacity(4 * width * height);
        for row in 0..2 * height {
            for column in 0..2 * width {
                let columns_away = column.abs_diff(width);
                let rows_away = row.abs_diff(height);
                bonuses_by_offset.push(bonuses_at(columns_away, rows_away));
            }
        }

        let mut wide_indices = Vec::with_capacity(rules.cell_count());
        for cell in rules.cells() {
            let (column, row) = rules.column_and_row(cell);
            wide_indices.push(wide_index(column, row));
        }

        Self { bonuses_by_offset, wide_indices, zero_offset_index: wide_index(width, height) }
    }

    /// Returns a function that gives each cell's bonus after these `last_moves`.
    pub fn after(&self, last_moves: LastMoves) -> impl Fn(Cell) -> i32 {
        let movers_shift = last_moves.by_mover.map(|last_move| self.shift_for(last_move));
        let opponents_shift = last_moves.by_opponent.map(|last_move| self.shift_for(last_move));

        move |cell| {
            let near_mover = self.bonus(cell, movers_shift, MOVER_HALF);
            let near_opponent = self.bonus(cell, opponents_shift, OPPONENT_HALF);
            i32::from(near_mover + near_opponent)
        }
    }

    /// A cell's bonuses are at the index `zero_offset_index + wide(cell) - wide(last_move)`. This returns
    /// the part of that sum which is the same for every cell.
    #[inline]
    fn shift_for(&self, last_move: Cell) -> usize {
        self.zero_offset_index - self.wide_indices[last_move.index()]
    }

    /// Returns the bonus of `cell` for one side's last move, or 0 if that side has none and so no
    /// `shift`.
    #[inline]
    fn bonus(&self, cell: Cell, shift: Option<usize>, half: usize) -> i16 {
        let Some(shift) = shift else {
            return 0;
        };
        let offset_index = shift + self.wide_indices[cell.index()];
        self.bonuses_by_offset[offset_index][half]
    }
}

/// Looks up the two trained bonuses for a move that is so far from a last move. The table holds them in
/// fractions of a point, and this returns whole points.
fn bonuses_at(columns_away: usize, rows_away: usize) -> [i16; 2] {
    let fractions = PRIORITY_ROWS[offset_row(columns_away, rows_away)];
    fractions.map(|weight| (weight / PRIORITY_PARTS) as i16)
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
