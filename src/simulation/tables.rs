//! Random games on 3x3 without a branch, from tables that the rules fill in.

use crate::dice::Dice;
use crate::game::{Cell, Cells, Mark, Outcome, Rules};

const CELLS: usize = 9;
const SETS: usize = 1 << CELLS;

pub struct Tables {
    /// For each set of taken cells, the free ones in order.
    free: Box<[[u8; 16]; SETS]>,
    has_line: Box<[bool; SETS]>,
    /// By who started, and by the moves made before the first line; `CELLS` if there is none.
    outcomes: [[Outcome; CELLS + 1]; 2],
}

impl Tables {
    pub fn new(rules: Rules) -> Option<Self> {
        if rules.cell_count() != CELLS {
            return None;
        }
        let has_line = |set: usize| {
            let marks = Cells::from_bits(set as u64);
            marks.iter().any(|cell| rules.makes_line(&marks, cell))
        };
        let free = |taken: usize| {
            let mut cells = (rules.cells() - Cells::from_bits(taken as u64)).iter();
            std::array::from_fn(|_| cells.next().unwrap_or_default().index() as u8)
        };
        let outcome = |first: Mark, ply: usize| match ply {
            CELLS => Outcome::Draw,
            _ => rules.outcome_of_line([first, first.other()][ply % 2]),
        };
        Some(Self {
            free: Box::new(std::array::from_fn(free)),
            has_line: Box::new(std::array::from_fn(has_line)),
            outcomes: Mark::BOTH.map(|first| std::array::from_fn(|ply| outcome(first, ply))),
        })
    }

    /// Fills the whole board, and only then looks for where the game ended: a mispredicted
    /// branch would cost more than the spare moves do.
    #[inline]
    pub fn play<'a>(
        &self,
        first: Mark,
        mut dice: Dice,
        moves: &'a mut [Cell; CELLS],
    ) -> (&'a [Cell], Outcome) {
        let (mut marks, mut ends) = ([0, 0], 1_u32 << CELLS);
        for (ply, played) in moves.iter_mut().enumerate() {
            let free = &self.free[(marks[0] | marks[1]) % SETS];
            let cell = usize::from(free[dice.roll().below(CELLS - ply)]);
            marks[ply % 2] |= 1 << cell;
            ends |= u32::from(self.has_line[marks[ply % 2] % SETS]) << ply;
            *played = Cell::new(cell);
        }
        let last = ends.trailing_zeros() as usize;
        (&moves[..CELLS.min(last + 1)], self.outcomes[first as usize][last])
    }
}
