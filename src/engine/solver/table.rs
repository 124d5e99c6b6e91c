//! The solver remembers its answers in a table of fixed size.
//!
//! Unlike the table of an alpha-beta search, this one never mistakes one position for another. A
//! key is split into an index and a remainder, and the entry at that index keeps the whole
//! remainder.
//!
//! A *ply* is one move by one side. A *key* stands for a position and the side whose win is asked
//! about. Its answer is two numbers of plies: the fewest known to be `enough` for that win, and the
//! most known to be `too_few`.

use crate::engine::search::PlyBounds;

/// The largest table has 2^22 entries, which take 32 MB.
const MAX_INDEX_BITS: u32 = 22;

/// A memory limit never shrinks the index below this. With fewer bits, the remainder of the longest
/// key would not fit in an entry.
const MIN_LIMITED_INDEX_BITS: u32 = 13;

/// Multiplying by this spreads the keys over the table. It is odd, so no two keys give the same
/// result.
const KEY_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct SolverTable {
    entries: Vec<PackedEntry>,
    key_bits: u32,
    remainder_bits: u32,
}

/// From its highest bits down, an entry holds a key's remainder, a byte for `enough` and a byte for
/// `too_few`. The bits of `enough` are inverted, so that an entry of all zeros knows nothing.
type PackedEntry = u64;

const REMAINDER_SHIFT: u32 = 16;
const ENOUGH_SHIFT: u32 = 8;

struct SplitKey {
    index: usize,
    remainder: u64,
}

impl SolverTable {
    /// Returns an empty table for keys that have two bits for each of the `free_cells`, and one
    /// more.
    pub fn new(free_cells: u32, max_bytes: usize) -> Self {
        let affordable_entries = (max_bytes / size_of::<PackedEntry>()).max(1);
        let max_index_bits =
            affordable_entries.ilog2().clamp(MIN_LIMITED_INDEX_BITS, MAX_INDEX_BITS);
        // Each further free cell doubles the table, from 128 entries for the nine cells of 3x3. So
        // a small position does not pay for a large table.
        let index_bits = free_cells.saturating_sub(2).clamp(1, max_index_bits);
        let key_bits = 2 * free_cells + 1;

        Self { entries: vec![0; 1 << index_bits], key_bits, remainder_bits: key_bits - index_bits }
    }

    pub fn get(&self, key: u64) -> PlyBounds {
        let SplitKey { index, remainder } = self.split(key);
        let entry = self.entries[index];
        if entry >> REMAINDER_SHIFT != remainder {
            return PlyBounds::UNKNOWN;
        }

        let inverted_enough = (entry >> ENOUGH_SHIFT) as u8;
        PlyBounds { enough: !inverted_enough, too_few: entry as u8 }
    }

    /// Stores the `bounds` of `key`, in place of whatever had the same index.
    pub fn put(&mut self, key: u64, bounds: PlyBounds) {
        let SplitKey { index, remainder } = self.split(key);
        let inverted_enough = u64::from(!bounds.enough);
        let too_few = u64::from(bounds.too_few);
        self.entries[index] =
            (remainder << REMAINDER_SHIFT) | (inverted_enough << ENOUGH_SHIFT) | too_few;
    }

    const fn split(&self, key: u64) -> SplitKey {
        let key_mask = (1 << self.key_bits) - 1;
        let remainder_mask = (1 << self.remainder_bits) - 1;
        let mixed = key.wrapping_mul(KEY_MULTIPLIER) & key_mask;

        SplitKey {
            index: (mixed >> self.remainder_bits) as usize,
            remainder: mixed & remainder_mask,
        }
    }
}
