//! The transposition table: what the search found when it last met a position.

use crate::game::Cell;

#[derive(Clone, Copy, Default)]
pub struct Transposition {
    /// The high bits of the hash. The low ones choose the slot.
    check: u32,
    pub depth: i16,
    /// The score lies between these.
    pub lower: i16,
    pub upper: i16,
    pub best: Cell,
}

pub struct Transpositions(Vec<Transposition>);

impl Transpositions {
    pub const BYTES_EACH: usize = size_of::<Transposition>();

    /// With room for about so many positions.
    pub fn new(positions: usize) -> Self {
        Self(vec![Transposition::default(); 1 << positions.max(256).ilog2()])
    }

    pub fn get(&self, hash: u64) -> Option<Transposition> {
        Some(self.0[self.slot(hash)]).filter(|entry| entry.check == check(hash))
    }

    /// A position's entry gives way to any other position's, but not to a much shallower one of
    /// its own.
    pub fn put(&mut self, hash: u64, depth: i32, (lower, upper): (i32, i32), best: Cell) {
        if self.get(hash).is_none_or(|old| i32::from(old.depth) <= depth + depth / 2) {
            let [depth, lower, upper] = [depth, lower, upper].map(|number| number as i16);
            let slot = self.slot(hash);
            self.0[slot] = Transposition { check: check(hash), depth, lower, upper, best };
        }
    }

    fn slot(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }
}

/// Never 0, which an empty slot has.
const fn check(hash: u64) -> u32 {
    (hash >> 32) as u32 | 1
}
