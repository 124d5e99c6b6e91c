//! Random games on any board, from a table that the rules fill in. Each row, column and diagonal
//! is a lane of bits, so the run through a new mark is counted without a branch.

use crate::dice::Dice;
use crate::game::{BySide, Cell, DIRECTIONS, Mark, Outcome, Rules};

/// A power of two above the 112 lanes of 19x19.
const LANES: usize = 128;

/// A cell's lane in one direction, and its bit there.
#[derive(Clone, Copy, Default)]
struct Place {
    lane: u8,
    bit: u8,
}

pub struct Lanes {
    rules: Rules,
    places: Vec<[Place; 4]>,
    free: Vec<Cell>,
    moves: Vec<Cell>,
}

impl Lanes {
    pub fn new(rules: Rules) -> Self {
        let (mut places, mut lane) = (vec![[Place::default(); 4]; rules.cell_count()], 0);
        for (direction, (right, up)) in DIRECTIONS.into_iter().enumerate() {
            let starts =
                rules.cells().filter(|cell| rules.ray(cell, (-right, -up)).next().is_none());
            for start in starts.iter() {
                for (bit, cell) in
                    (0..).zip([start].into_iter().chain(rules.ray(start, (right, up))))
                {
                    places[cell.index()][direction] = Place { lane, bit };
                }
                lane += 1;
            }
        }
        Self { rules, places, free: Vec::new(), moves: Vec::new() }
    }

    pub fn play(&mut self, first: Mark, mut dice: Dice) -> (&[Cell], Outcome) {
        let (mut lanes, mut mover) = (BySide::new([0_u32; LANES], [0; LANES]), first);
        self.moves.clear();
        self.free.clear();
        self.free.extend((0..self.places.len()).map(Cell::new));
        while !self.free.is_empty() {
            let cell = self.free.remove(dice.roll().below(self.free.len()));
            self.moves.push(cell);
            let mut longest = 0;
            for Place { lane, bit } in self.places[cell.index()] {
                let marks = &mut lanes[mover][usize::from(lane) % LANES];
                *marks |= 1 << bit;
                let run =
                    (*marks >> bit).trailing_ones() + (*marks << (31 - bit)).leading_ones() - 1;
                longest = longest.max(run);
            }
            if longest as usize >= self.rules.win() {
                return (&self.moves, self.rules.outcome_of_line(mover));
            }
            mover = mover.other();
        }
        (&self.moves, Outcome::Draw)
    }
}
