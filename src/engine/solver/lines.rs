//! The solver sees a position as the lines that each side could still complete.
//!
//! It numbers the cells that are free at the root from 0, and calls them *slots*. So any set of
//! them fits in one word, however large the board is.
//!
//! The *root* is the position that the solver was asked about.

use crate::game::{Cell, Cells, set_bits};

/// The solver never starts on a position with more free cells than this. With two bits for each, a
/// position still fits in a key of 64 bits.
pub const MAX_SLOTS: usize = 30;

/// A complete line has this weight. A line's weight halves with each cell that it lacks. No line is
/// longer than 20 cells, so every weight is a whole number.
pub const COMPLETE_LINE_WEIGHT: u32 = 1 << 20;

/// This is a set of slots. Bit `n` stands for the `n`th cell that was free at the root.
pub type Slots = u32;

/// Returns the slot of `cell`, which must be among the cells that are free at the root.
pub fn slot_of(cell: Cell, free_at_root: Cells) -> usize {
    let earlier_free_cells = free_at_root & Cells::first_n(cell.index());
    earlier_free_cells.len()
}

/// Returns the slots of those `cells` that are free at the root.
pub fn slots_of(cells: Cells, free_at_root: Cells) -> Slots {
    let mut slots = 0;
    for (slot, cell) in free_at_root.iter().enumerate() {
        if cells.contains(cell) {
            slots |= 1 << slot;
        }
    }
    slots
}

/// Returns the members of a set of slots, lowest first.
pub fn each_slot(slots: Slots) -> impl Iterator<Item = usize> {
    set_bits(slots.into()).map(|slot| slot as usize)
}

/// An open line is one that a side could still complete, because the other side has no mark in it.
#[derive(Clone, Copy)]
pub struct OpenLine {
    /// These are the free slots that the side still needs.
    pub missing: Slots,
    /// A mark of the same side on one of these slots would make the line too long to count.
    pub spoilers: Slots,
    /// The weight is [`COMPLETE_LINE_WEIGHT`], halved for each missing slot.
    pub weight: u32,
}

impl OpenLine {
    pub const fn new(missing: Slots, spoilers: Slots) -> Self {
        Self { missing, spoilers, weight: COMPLETE_LINE_WEIGHT >> missing.count_ones() }
    }

    /// Returns this line after its side has marked `played`, which is one of its missing slots.
    pub const fn after_own_mark(self, played: Slots) -> Self {
        Self { missing: self.missing ^ played, weight: self.weight * 2, ..self }
    }

    /// Returns whether so many more `marks` are enough to complete this line.
    pub const fn can_be_completed_with(self, marks: u32) -> bool {
        self.weight >= COMPLETE_LINE_WEIGHT >> marks
    }

    /// Returns the set of the one missing slot, or the empty set if more than one is missing.
    const fn last_missing_slot(self) -> Slots {
        if self.weight == COMPLETE_LINE_WEIGHT / 2 { self.missing } else { 0 }
    }
}

/// Returns the slots where one mark would complete one of `lines`.
pub fn completing_slots(lines: &[OpenLine]) -> Slots {
    let mut slots = 0;
    for line in lines {
        slots |= line.last_missing_slot();
    }
    slots
}
