//! A lane is a whole row, column or diagonal. This module holds one as bits, and finds the lines
//! that a side could still make along it.
//!
//! These words are used here:
//!
//! - A *finisher* is a free cell that would complete a line.
//! - A *shape* is what a mark on a free cell would make along one row, column or diagonal, such as
//!   three in a row.
//! - The *reach* is how far along a lane a mark can be from a cell and still matter to it.
//! - A *block* is a mark of the other side, or the edge of the board.

use crate::game::Rules;

/// A lane view is one lane as one side sees it, with a bit for each cell.
#[derive(Clone, Copy)]
pub struct LaneView {
    /// These bits are the side's own marks.
    pub own: u64,
    /// These bits are the other side's marks, and everything that lies off the board.
    pub blocked: u64,
}

impl LaneView {
    /// This is a lane with no cells, in which every bit lies off the board.
    pub const OFF_BOARD: Self = Self { own: 0, blocked: u64::MAX };

    pub const fn with_own_mark(self, bit: u32) -> Self {
        Self { own: self.own | (1 << bit), ..self }
    }

    /// Returns a gap for each line through `bit` that the side could still complete. A gap is the
    /// cells that the line would still lack after a mark on `bit`.
    pub fn gaps(self, rules: Rules, bit: u32) -> impl Iterator<Item = u64> + Clone {
        let line_length = rules.line_length() as u32;
        let own = self.with_own_mark(bit).own;
        let first_start = bit + 1 - line_length;

        (first_start..=bit).filter_map(move |start| {
            let line: u64 = ((1 << line_length) - 1) << start;

            // An own mark next to either end would make the run longer, which some rules do not
            // count.
            let flanks = ((line << 1) | (line >> 1)) & !line;
            let run_length =
                if flanks & own == 0 { rules.line_length() } else { rules.line_length() + 1 };

            let is_possible = rules.is_line(run_length) && line & self.blocked == 0;
            if is_possible { Some(line & !own) } else { None }
        })
    }

    /// Returns the cells that would each complete a line through `bit`, after a mark on `bit`.
    pub fn finishers(self, rules: Rules, bit: u32) -> u64 {
        let mut finishers = 0;
        for gap in self.gaps(rules, bit) {
            let is_single_cell = gap.is_power_of_two();
            if is_single_cell {
                finishers |= gap;
            }
        }
        finishers
    }

    /// Returns the free cells whose shape a new mark on `bit` can change. They lie within `reach`
    /// of it, with no block in between.
    #[inline]
    pub fn free_cells_in_reach(self, bit: u32, reach: u32) -> u64 {
        let room_above = (self.blocked >> (bit + 1)).trailing_zeros().min(reach);
        let room_below = (self.blocked << (u64::BITS - bit)).leading_zeros().min(reach);

        // This has a bit for each cell of the room on either side, and one for the mark itself.
        let run: u64 = (2 << (room_above + room_below)) - 1;
        let in_reach = run << (bit - room_below);
        in_reach & !(self.own | self.blocked)
    }
}
