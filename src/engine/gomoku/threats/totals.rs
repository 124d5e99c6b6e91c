//! The threat map keeps running totals of each side's patterns, so that the search never has to
//! look at the whole board.
//!
//! These words are used here:
//!
//! - A *pattern* is what a mark on a free cell would make in all four directions.
//! - A *threat* is the most forcing thing that a pattern makes, from nothing at all up to a
//!   complete line.
//! - An *appraisal* is what is looked up for a pattern: its threat, its priorities and its inputs
//!   to the network.
//! - The *network* is the small neural network that scores a position. Each of its *units* adds up
//!   a weight for everything that it sees on the board.

use super::pattern::Threat;
use crate::engine::gomoku::search::appraisal::Appraisal;
use crate::engine::gomoku::search::weights::{NO_INPUTS, UnitInputs};
use crate::game::{Cell, Cells};

/// Pattern totals are what one side's patterns add up to, over all the free cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PatternTotals {
    /// For each threat, this holds the free cells where a mark would make it.
    pub cells_by_threat: [Cells; Threat::COUNT],
    /// For each threat, this holds the number of those cells.
    pub counts_by_threat: [u16; Threat::COUNT],
    /// This is what the patterns add to the units of the evaluation's network.
    pub inputs: UnitInputs,
}

impl PatternTotals {
    /// Counts a free cell, whose pattern has this `appraisal`.
    #[inline]
    pub fn add(&mut self, cell: Cell, appraisal: &Appraisal) {
        self.insert_threat(cell, appraisal.threat);
        replace_inputs(&mut self.inputs, &NO_INPUTS, &appraisal.inputs);
    }

    /// Stops counting a cell, whose pattern had this `appraisal`.
    #[inline]
    pub fn remove(&mut self, cell: Cell, appraisal: &Appraisal) {
        self.remove_threat(cell, appraisal.threat);
        replace_inputs(&mut self.inputs, &appraisal.inputs, &NO_INPUTS);
    }

    /// Counts the `new` pattern of a free cell in place of its `old` one.
    #[inline]
    pub fn replace(&mut self, cell: Cell, old: &Appraisal, new: &Appraisal) {
        self.remove_threat(cell, old.threat);
        self.insert_threat(cell, new.threat);
        replace_inputs(&mut self.inputs, &old.inputs, &new.inputs);
    }

    const fn insert_threat(&mut self, cell: Cell, threat: Threat) {
        self.cells_by_threat[threat as usize].insert(cell);
        self.counts_by_threat[threat as usize] += 1;
    }

    const fn remove_threat(&mut self, cell: Cell, threat: Threat) {
        self.cells_by_threat[threat as usize].remove(cell);
        self.counts_by_threat[threat as usize] -= 1;
    }
}

/// Subtracts `old` from `sums` and adds `new`.
///
/// For speed, this is never inlined. As a function of its own, the compiler can see that the three
/// arrays do not overlap, and so uses vector instructions.
#[inline(never)]
fn replace_inputs(sums: &mut UnitInputs, old: &UnitInputs, new: &UnitInputs) {
    for (sum, (&old, &new)) in sums.iter_mut().zip(old.iter().zip(new)) {
        *sum = sum.wrapping_sub(old).wrapping_add(new);
    }
}
