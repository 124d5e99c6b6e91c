//! Random games on 3x3 without a branch, from tables that the rules fill in.

use std::cell::OnceCell;

use crate::dice::Dice;
use crate::game::{Cell, Cells, Mark, Outcome, Rules};
use crate::play::{Numbers, Setup, Tally};

const CELLS: usize = 9;
const SETS: usize = 1 << CELLS;

/// The orders in which the cells can be filled.
const ORDERS: usize = 362_880;

pub struct Tables {
    /// For each set of taken cells, the free ones in order.
    free: Box<[[u8; 16]; SETS]>,
    has_line: Box<[bool; SETS]>,
    /// By who started, and by the moves made before the first line; `CELLS` if there is none.
    outcomes: [[Outcome; CELLS + 1]; 2],
    /// For each order of filling the board, the moves made before the first line.
    ends: OnceCell<Vec<u8>>,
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
            ends: OnceCell::new(),
            outcomes: Mark::BOTH.map(|first| std::array::from_fn(|ply| outcome(first, ply))),
        })
    }

    /// Counts the results of the games that [`Self::play`] would give, without playing them. A game's
    /// rolls are the digits of its order's number, and the last move has no choice to roll for.
    pub fn tally(&self, setup: &Setup, numbers: Numbers) -> Tally {
        let ends = self.ends.get_or_init(|| {
            let mut ends = vec![CELLS as u8; ORDERS];
            self.fill_ends(&mut ends, [0, 0], 0);
            ends
        });
        let (mut counts, mut tally) = ([[0; 16]; 2], Tally::default());
        for number in numbers.iter() {
            let (first, mut dice) = setup.deal(number);
            let order =
                (2..=CELLS).rev().fold(0, |order, free| order * free + dice.roll().below(free));
            counts[first as usize][usize::from(ends[order]) % 16] += 1;
        }
        for (outcomes, counts) in self.outcomes.iter().zip(counts) {
            outcomes
                .iter()
                .zip(counts)
                .for_each(|(&outcome, games)| tally.record_many(outcome, games));
        }
        tally
    }

    /// `ends` are those of the orders that begin with these `marks`, of which the mover's come first.
    fn fill_ends(&self, ends: &mut [u8], [own, other]: [usize; 2], ply: usize) {
        let Some(size) = ends.len().checked_div(CELLS - ply) else { return };
        for (ends, &cell) in ends.chunks_mut(size).zip(&self.free[own | other]) {
            if self.has_line[own | 1 << cell] {
                ends.fill(ply as u8);
            } else {
                self.fill_ends(ends, [other, own | 1 << cell], ply + 1);
            }
        }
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
