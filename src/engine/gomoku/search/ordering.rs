//! Move ordering: which cells are worth a look, and which first.

use std::cmp::Reverse;

use super::weights::{PARTS, PRIORITIES, offset_row};
use crate::engine::gomoku::threats::{Threat, ThreatMap};
use crate::game::{Cell, Cells, Rules};

impl ThreatMap {
    /// The free cells in line with a mark that they could join or block, if there are any.
    pub fn candidates(&self) -> Cells {
        let idle = |mark| self.cells(mark, Threat::None);
        (self.free() - (idle(self.turn()) & idle(self.turn().other()))).or_else(|| self.free())
    }

    /// How likely a move is to be the best, by what it makes and what it spoils.
    pub fn priority(&self, cell: Cell) -> i32 {
        let making = self.appraisal(self.turn(), cell).priority[0];
        let spoiling = self.appraisal(self.turn().other(), cell).priority[1];
        i32::from(making) + i32::from(spoiling)
    }

    /// The highest priority first, and among equals the most central.
    pub fn ordered(&self, cells: Cells) -> Vec<Cell> {
        let mut cells = Vec::from_iter(cells.iter());
        cells.sort_by_cached_key(|&cell| {
            (Reverse(self.priority(cell)), self.rules().off_centre(cell))
        });
        cells
    }
}

/// What a move's priority gains or loses by how near it is to each side's last.
pub struct Nearness {
    /// By the difference between two cells' places, for the side to move and for the other.
    gains: Vec<[i16; 2]>,
    /// On a board twice as wide, so that each difference stands for one offset.
    places: Vec<usize>,
    /// Where in `gains` a difference of nothing lies.
    no_offset: usize,
}

impl Nearness {
    pub fn new(rules: Rules) -> Self {
        let (width, height) = (rules.width(), rules.height());
        let place = |(column, row)| row * 2 * width + column;
        let gain = |index: usize| {
            let row = PRIORITIES[offset_row(
                (index % (2 * width)).abs_diff(width),
                (index / (2 * width)).abs_diff(height),
            )];
            row.map(|weight| (weight / PARTS) as i16)
        };
        let places = rules.cells().iter().map(|cell| place(rules.column_and_row(cell))).collect();
        Self {
            gains: (0..4 * width * height).map(gain).collect(),
            places,
            no_offset: place((width, height)),
        }
    }

    pub fn around(&self, last_moves: [Option<Cell>; 2]) -> impl Fn(Cell) -> i32 {
        let shifts =
            last_moves.map(|last| last.map(|last| self.no_offset - self.places[last.index()]));
        move |cell| {
            let gain = |side: usize| {
                shifts[side].map_or(0, |shift| self.gains[shift + self.places[cell.index()]][side])
            };
            i32::from(gain(0) + gain(1))
        }
    }
}

/// Hands out one node's moves, the likeliest first. Most nodes end after a move or two, so the
/// list is never sorted.
#[derive(Default)]
pub struct MovePicker {
    /// A priority in the high bits and a cell in the low.
    moves: Vec<i32>,
}

impl MovePicker {
    const CELL_BITS: u32 = 9;

    pub fn fill(&mut self, cells: Cells, priority: impl Fn(Cell) -> i32) {
        self.moves.clear();
        self.moves.extend(
            cells.iter().map(|cell| priority(cell) << Self::CELL_BITS | cell.index() as i32),
        );
    }

    /// The next move, and its priority.
    pub fn pick(&mut self) -> Option<(Cell, i32)> {
        let best = self.moves.iter().copied().max()?;
        let index = self.moves.iter().position(|&entry| entry == best)?;
        self.moves.swap_remove(index);
        Some((Cell::new((best & ((1 << Self::CELL_BITS) - 1)) as usize), best >> Self::CELL_BITS))
    }
}
