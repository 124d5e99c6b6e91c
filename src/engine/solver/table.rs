//! The solver's transposition table. It has a fixed size, and unlike the search's it never mistakes
//! one position for another: the slot and what is kept in it give back the whole key.

/// The fewest plies known to be enough for a win, and the most known to be too few.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub enough: u8,
    pub too_few: u8,
}

/// 2^22 slots take 32 MB.
const MOST_SLOT_BITS: u32 = 22;
/// With fewer, the rest of the longest key would not fit in a slot.
const LEAST_LIMIT_BITS: u32 = 13;
/// Any odd number mixes the keys without mapping two to one.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct SolvedTable {
    /// The rest of the key, and below it the two bounds. All zeros is a slot that knows nothing.
    slots: Vec<u64>,
    key_bits: u32,
    rest_bits: u32,
}

impl SolvedTable {
    /// For keys with two bits for each free cell, and one more.
    pub fn new(free: u32, most_bytes: usize) -> Self {
        let most_bits =
            (most_bytes / size_of::<u64>()).max(1).ilog2().clamp(LEAST_LIMIT_BITS, MOST_SLOT_BITS);
        let (key_bits, slot_bits) = (2 * free + 1, free.saturating_sub(2).clamp(1, most_bits));
        Self { slots: vec![0; 1 << slot_bits], key_bits, rest_bits: key_bits - slot_bits }
    }

    pub fn get(&self, key: u64) -> Bounds {
        let (slot, rest) = self.split(key);
        let entry = Some(self.slots[slot]).filter(|entry| entry >> 16 == rest).unwrap_or(0);
        Bounds { enough: !(entry >> 8) as u8, too_few: entry as u8 }
    }

    pub fn put(&mut self, key: u64, Bounds { enough, too_few }: Bounds) {
        let (slot, rest) = self.split(key);
        self.slots[slot] = rest << 16 | u64::from(!enough) << 8 | u64::from(too_few);
    }

    const fn split(&self, key: u64) -> (usize, u64) {
        let mixed = key.wrapping_mul(MIXER) & ((1 << self.key_bits) - 1);
        ((mixed >> self.rest_bits) as usize, mixed & ((1 << self.rest_bits) - 1))
    }
}
