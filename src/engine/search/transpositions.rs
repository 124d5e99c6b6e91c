//! A transposition table remembers what an alpha-beta search found when it last met a position. A
//! transposition is a position that is reached again by another order of moves.

use super::window::ScoreBounds;
use crate::game::Cell;

/// A table has at least this many entries, so that even the shortest search has some.
const MIN_ENTRIES: usize = 256;

/// This is the table's entry for one position. Its numbers are narrow so that more entries fit.
#[derive(Clone, Copy, Default)]
pub struct Transposition {
    /// The fingerprint tells this position from others that would take the same place in the table.
    fingerprint: u32,
    depth: i16,
    lower_bound: i16,
    upper_bound: i16,
    best_move: Cell,
}

impl Transposition {
    /// Returns how deeply the position was searched.
    pub fn depth(self) -> i32 {
        self.depth.into()
    }

    /// Returns the least that the position's score can be, at that depth.
    pub fn lower_bound(self) -> i32 {
        self.lower_bound.into()
    }

    /// Returns the most that the position's score can be, at that depth.
    pub fn upper_bound(self) -> i32 {
        self.upper_bound.into()
    }

    pub const fn best_move(self) -> Cell {
        self.best_move
    }
}

/// A transposition table has a fixed size, and finds a position by its hash. It forgets a position
/// when another needs the same place.
pub struct TranspositionTable {
    /// The number of entries is a power of two, so that the low bits of a hash choose one.
    entries: Vec<Transposition>,
}

impl TranspositionTable {
    pub const BYTES_PER_ENTRY: usize = size_of::<Transposition>();

    /// Returns an empty table with room for about `capacity` positions.
    pub fn new(capacity: usize) -> Self {
        let index_bits = capacity.max(MIN_ENTRIES).ilog2();
        Self { entries: vec![Transposition::default(); 1 << index_bits] }
    }

    pub fn get(&self, hash: u64) -> Option<Transposition> {
        let entry = self.entries[self.index_of(hash)];
        if entry.fingerprint == fingerprint_of(hash) { Some(entry) } else { None }
    }

    /// Stores what a search of `depth` found. This replaces any other position's entry, but not a
    /// much deeper entry for the same position.
    pub fn put(&mut self, hash: u64, depth: i32, bounds: ScoreBounds, best_move: Cell) {
        // An entry that is more than half as deep again cost too much work to give up for a newer
        // one.
        let has_much_deeper_entry =
            self.get(hash).is_some_and(|old| old.depth() > depth + depth / 2);
        if has_much_deeper_entry {
            return;
        }

        let index = self.index_of(hash);
        self.entries[index] = Transposition {
            fingerprint: fingerprint_of(hash),
            depth: depth as i16,
            lower_bound: bounds.lower as i16,
            upper_bound: bounds.upper as i16,
            best_move,
        };
    }

    fn index_of(&self, hash: u64) -> usize {
        hash as usize & (self.entries.len() - 1)
    }
}

/// Returns the high bits of `hash`. The result is never 0, which is the fingerprint of an empty
/// entry.
const fn fingerprint_of(hash: u64) -> u32 {
    (hash >> 32) as u32 | 1
}
