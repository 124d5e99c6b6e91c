//! The potential of a side is the total weight of its open lines, and measures how near it is to
//! completing one. The solver uses it to see that a side can be stopped, and to order moves.
//!
//! These words are used here:
//!
//! - The *root* is the position that the solver was asked about.
//! - A *slot* is a cell that is free at the root. The slots are numbered from 0, so that a set of
//!   them fits in one word.
//! - An *open line* is one that a side could still complete, because the other side has no mark in
//!   it.
//! - The *attacker* is the side whose win is being looked for, and the *defender* is the other.
//! - The *builder* is the side whose line would win for the attacker: the attacker itself or, in
//!   misère, the defender.
//! - In *misère*, the side that completes a line loses.

use std::cmp::Reverse;

use super::lines::{COMPLETE_LINE_WEIGHT, MAX_SLOTS, OpenLine, Slots, each_slot};
use crate::game::Rules;

/// In ordering moves, the builder's lines through a slot count for a little more than the other
/// side's.
const BUILDER_IMPORTANCE: u32 = 4;
const OTHER_SIDE_IMPORTANCE: u32 = 3;

/// This is the potential of one side, as Erdős and Selfridge defined it. It counts only the lines
/// that the side has enough marks left to complete.
pub struct Potential<'a> {
    lines: &'a [OpenLine],
    marks_left: u32,
    total_weight: u32,
    /// For each slot, this holds the weight of the lines that pass through it.
    weight_through: [u32; MAX_SLOTS],
    /// For each slot, this holds its companions: the slots that lie in every line that it lies in.
    companions: [Slots; MAX_SLOTS],
}

/// This pairs a slot with how promising a move there looks. A higher priority is tried sooner.
#[derive(Clone, Copy, Default)]
struct PrioritizedSlot {
    priority: i32,
    slot: u8,
}

impl<'a> Potential<'a> {
    /// Returns the potential of a side that has these open `lines`, and `marks_left` still to
    /// place.
    pub fn new(lines: &'a [OpenLine], marks_left: u32) -> Self {
        let mut total_weight = 0;
        let mut weight_through = [0; MAX_SLOTS];
        let mut companions = [Slots::MAX; MAX_SLOTS];

        for line in lines {
            if !line.can_be_completed_with(marks_left) {
                continue;
            }
            total_weight += line.weight;
            for slot in each_slot(line.missing) {
                weight_through[slot] += line.weight;
                companions[slot] &= line.missing;
            }
        }
        Self { lines, marks_left, total_weight, weight_through, companions }
    }

    /// Returns whether the side has no line that it could complete in time.
    pub const fn is_zero(&self) -> bool {
        self.total_weight == 0
    }

    /// Returns whether the other side, the defender, can surely block every line. An answer of
    /// `false` proves nothing.
    ///
    /// Two arguments are combined:
    ///
    /// - Erdős and Selfridge showed that, while the lines weigh less than one complete line, a
    ///   defender who always takes the heaviest slot blocks them all.
    /// - A line with two slots that lie in no other line can be *paired*: the defender answers a
    ///   mark on either slot by taking the other. Such a line does not count, and leaving it out
    ///   may let more lines be paired.
    pub fn can_be_blocked(&self, is_defenders_turn: bool) -> bool {
        let mut total_weight = self.total_weight;
        let mut weight_through = self.weight_through;
        // Bit `n` stands for line `n`. Any lines past the last bit are never paired.
        let mut paired_lines = 0_u64;

        loop {
            // If the attacker moves first, its mark doubles the weight of the lines through one
            // slot.
            let head_start = if is_defenders_turn { 0 } else { heaviest(weight_through) };
            if total_weight + head_start < COMPLETE_LINE_WEIGHT {
                return true;
            }

            let paired_before = paired_lines;
            for (index, line) in (0..u64::BITS).zip(self.lines) {
                let is_paired = (paired_lines >> index) & 1 == 1;
                if is_paired || !line.can_be_completed_with(self.marks_left) {
                    continue;
                }
                if count_unshared_slots(line, &weight_through) < 2 {
                    continue;
                }

                paired_lines |= 1 << index;
                total_weight -= line.weight;
                for slot in each_slot(line.missing) {
                    weight_through[slot] -= line.weight;
                }
            }
            if paired_lines == paired_before {
                return false;
            }
        }
    }

    /// Returns those of `moves` that are worth trying, the most promising first. `self` is the
    /// potential of the builder, which is the side whose line the solver is asking about.
    pub fn order_moves(
        &self,
        other_side: &Self,
        moves: Slots,
        rules: Rules,
    ) -> impl Iterator<Item = usize> + use<> {
        let is_misere = rules.is_misere();

        // Where a mark can spoil a line by making it too long, lying in more lines does not make a
        // slot better.
        let long_lines_count = rules.is_line(rules.line_length() + 1);
        let dominated =
            if long_lines_count { self.dominated_moves(other_side, moves, is_misere) } else { 0 };

        // The list is an array, so that a node allocates nothing.
        let mut list = [PrioritizedSlot::default(); MAX_SLOTS];
        let mut length = 0;
        for slot in each_slot(moves & !dominated) {
            let builders_weight = BUILDER_IMPORTANCE * self.weight_through[slot];
            let other_sides_weight = OTHER_SIDE_IMPORTANCE * other_side.weight_through[slot];
            let weight = (builders_weight + other_sides_weight) as i32;
            let priority = if is_misere { -weight } else { weight };
            list[length] = PrioritizedSlot { priority, slot: slot as u8 };
            length += 1;
        }

        list[..length].sort_unstable_by_key(|entry| (Reverse(entry.priority), entry.slot));
        list.into_iter().take(length).map(|entry| usize::from(entry.slot))
    }

    /// Returns those of `moves` that need not be tried, because another is at least as good.
    ///
    /// If every line through slot A also passes through slot B, then B is at least as good a move
    /// as A. In misère it is the other way round.
    #[inline]
    fn dominated_moves(&self, other_side: &Self, moves: Slots, is_misere: bool) -> Slots {
        let companions_of = |slot: usize| self.companions[slot] & other_side.companions[slot];

        let mut dominated = 0;
        for slot in each_slot(moves) {
            let other_moves = moves & !(1 << slot);
            for companion in each_slot(companions_of(slot) & other_moves) {
                let worse = if is_misere { companion } else { slot };
                let better = if is_misere { slot } else { companion };

                // Two slots that lie in the very same lines dominate each other, so the lower is
                // kept.
                let are_equivalent = (companions_of(companion) >> slot) & 1 == 1;
                let can_be_skipped = !are_equivalent || better < worse;
                dominated |= slot_set_if(can_be_skipped, worse);
            }
        }
        dominated
    }
}

#[inline]
fn heaviest(weights: [u32; MAX_SLOTS]) -> u32 {
    weights.into_iter().fold(0, u32::max)
}

/// Counts the missing slots of `line` that lie in no other line.
#[inline]
fn count_unshared_slots(line: &OpenLine, weight_through: &[u32; MAX_SLOTS]) -> usize {
    each_slot(line.missing).filter(|&slot| weight_through[slot] == line.weight).count()
}

/// Returns the set of just `slot` if `condition` holds, and otherwise the empty set. For speed, it
/// does so without a branch.
#[inline]
fn slot_set_if(condition: bool, slot: usize) -> Slots {
    Slots::from(condition) << slot
}
