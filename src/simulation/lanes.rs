//! Plays random games quickly on a board of any size.
//!
//! A *lane* is a whole row, column or diagonal. Each side's marks in a lane are kept as the bits of
//! one number, so the run of marks through a new move can be measured without a loop or a branch.
//!
//! A *run* is an unbroken sequence of one side's marks, and a *line* is a run that is long enough
//! to end the game. A game's *dice* are its seeded random numbers, and a *roll* is one of them.

use crate::dice::Dice;
use crate::game::{BySide, Cell, LanePosition, MAX_LANES, Mark, Outcome, Rules};

/// Plays random in-a-row games under one set of rules.
pub struct LaneGames {
    rules: Rules,
    /// This table says where each cell lies in the four lanes through it.
    lane_positions: &'static [[LanePosition; 4]],
    /// Bit `n` of this number is set if a run of `n` marks is a line.
    line_lengths: u32,
    /// These are the free cells in ascending order. The list is kept so that no game allocates.
    free_cells: Vec<Cell>,
    /// These are the moves of the latest game.
    moves: Vec<Cell>,
}

impl LaneGames {
    pub fn new(rules: Rules) -> Self {
        let mut line_lengths = 0;
        for length in 0..u32::BITS {
            if rules.is_line(length as usize) {
                line_lengths |= 1 << length;
            }
        }

        Self {
            rules,
            lane_positions: rules.lane_positions(),
            line_lengths,
            free_cells: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// Plays one game, and returns its moves and its outcome.
    pub fn play(&mut self, first: Mark, mut dice: Dice) -> (&[Cell], Outcome) {
        let mut lanes = BySide::new([0_u32; MAX_LANES], [0_u32; MAX_LANES]);
        let mut mover = first;

        let cell_count = self.lane_positions.len();
        self.moves.clear();
        self.free_cells.clear();
        self.free_cells.extend((0..cell_count).map(Cell::new));

        while !self.free_cells.is_empty() {
            // `swap_remove` would be quicker, but the cells must stay in order for a roll to pick
            // the same cell as the `random` player does.
            let chosen_index = dice.roll().below(self.free_cells.len());
            let cell = self.free_cells.remove(chosen_index);
            self.moves.push(cell);

            let run_lengths = add_mark(&mut lanes[mover], self.lane_positions[cell.index()]);
            let made_a_line = run_lengths & self.line_lengths != 0;
            if made_a_line {
                return (&self.moves, self.rules.outcome_of_line(mover));
            }
            mover = mover.other();
        }
        (&self.moves, Outcome::Draw)
    }
}

/// Adds a mark to one side's four lanes through a cell, and measures the run that the mark is part
/// of in each. Bit `n` of the result is set if one of those runs has `n` marks. Gathering the
/// lengths in this way lets the caller test all four with one branch.
#[inline]
fn add_mark(lanes: &mut [u32; MAX_LANES], positions: [LanePosition; 4]) -> u32 {
    let mut run_lengths = 0;
    for LanePosition { lane, bit } in positions {
        // The `%` changes nothing, but it lets the compiler drop the bounds check.
        let marks = &mut lanes[usize::from(lane) % MAX_LANES];
        *marks |= 1 << bit;
        run_lengths |= 1 << length_of_run_through(*marks, bit);
    }
    run_lengths
}

/// Counts the unbroken run of set bits in `marks` that includes the bit with index `bit`. It shifts
/// that bit to each end of the number in turn and counts from there, which needs no branch.
#[inline]
const fn length_of_run_through(marks: u32, bit: u8) -> u32 {
    let from_bit_upward = (marks >> bit).trailing_ones();
    // 31 is the index of the highest bit.
    let from_bit_downward = (marks << (31 - bit)).leading_ones();
    // Both counts include the bit itself.
    from_bit_upward + from_bit_downward - 1
}
