//! Random games on any board, from a table that the rules fill in. Each row, column and diagonal
//! is a lane of bits, so the run through a new mark is counted without a branch.

use crate::dice::Dice;
use crate::game::{BySide, Cell, LanePlace, MOST_LANES, Mark, Outcome, Rules};

pub struct Lanes {
    rules: Rules,
    places: &'static [[LanePlace; 4]],
    /// Bit `n` is set if a run of `n` marks is a line.
    lines: u32,
    free: Vec<Cell>,
    moves: Vec<Cell>,
}

impl Lanes {
    pub fn new(rules: Rules) -> Self {
        let lines = (0..32).map(|run| u32::from(rules.is_line(run)) << run).sum();
        Self { rules, places: rules.lane_places(), lines, free: Vec::new(), moves: Vec::new() }
    }

    pub fn play(&mut self, first: Mark, mut dice: Dice) -> (&[Cell], Outcome) {
        let (mut lanes, mut mover) = (BySide::new([0_u32; MOST_LANES], [0; MOST_LANES]), first);
        self.moves.clear();
        self.free.clear();
        self.free.extend((0..self.places.len()).map(Cell::new));
        while !self.free.is_empty() {
            let cell = self.free.remove(dice.roll().below(self.free.len()));
            self.moves.push(cell);
            let mut runs = 0;
            for LanePlace { lane, bit } in self.places[cell.index()] {
                let marks = &mut lanes[mover][usize::from(lane) % MOST_LANES];
                *marks |= 1 << bit;
                let run =
                    (*marks >> bit).trailing_ones() + (*marks << (31 - bit)).leading_ones() - 1;
                runs |= 1 << run;
            }
            if runs & self.lines != 0 {
                return (&self.moves, self.rules.outcome_of_line(mover));
            }
            mover = mover.other();
        }
        (&self.moves, Outcome::Draw)
    }
}
