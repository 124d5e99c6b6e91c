//! A cell's number, and a set of cells that holds the largest board without allocating.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

/// Cells are numbered from 0 at the bottom left, along each row and then upward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell(u16);

impl Cell {
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Enough 64-bit words for the 400 cells of 20x20.
const WORDS: usize = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells([u64; WORDS]);

impl Cells {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    /// The cells numbered below `count`.
    pub fn below(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            let bits = count.saturating_sub(word * 64) as u32;
            !u64::MAX.unbounded_shl(bits)
        }))
    }

    /// The set whose cell `n` is bit `n`.
    pub const fn from_bits(bits: u64) -> Self {
        let mut words = [0; WORDS];
        words[0] = bits;
        Self(words)
    }

    /// The first 64 cells as bits, which is all of a small board.
    pub const fn bits(&self) -> u64 {
        self.0[0]
    }

    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    pub const fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub const fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells in ascending order.
    pub const fn iter(&self) -> CellsIter {
        CellsIter { words: self.0, word: 0, bits: self.0[0] }
    }

    pub fn filter(&self, mut keep: impl FnMut(Cell) -> bool) -> Self {
        self.iter().filter(|&cell| keep(cell)).collect()
    }

    /// The cells that share the highest `merit`.
    pub fn best_by<T: Ord>(&self, mut merit: impl FnMut(Cell) -> T) -> Self {
        let (mut best, mut highest) = (Self::NONE, None);
        for cell in self.iter() {
            let merit = Some(merit(cell));
            if merit > highest {
                (best, highest) = (cell.into(), merit);
            } else if merit == highest {
                best.insert(cell);
            }
        }
        best
    }

    /// This set, or the fallback if it is empty.
    pub fn or_else(self, fallback: impl FnOnce() -> Self) -> Self {
        if self.is_empty() { fallback() } else { self }
    }

    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|i| combine(self.0[i], other.0[i])))
    }
}

pub struct CellsIter {
    words: [u64; WORDS],
    word: usize,
    bits: u64,
}

impl Iterator for CellsIter {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.words.get(self.word)?;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Cell::new(self.word * 64 + bit))
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = CellsIter;

    fn into_iter(self) -> CellsIter {
        self.iter()
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self::from_iter([cell])
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

/// The places of a number's ones, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(bit)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_counts_and_lists_its_cells_across_word_boundaries() {
        for count in [0, 1, 63, 64, 65, 128, 400] {
            let cells = Cells::below(count);
            assert_eq!(cells.len(), count);
            assert!(cells.iter().eq((0..count).map(Cell::new)));
        }
    }

    #[test]
    fn best_by_keeps_every_tie() {
        let best = Cells::below(200).best_by(|cell| cell.index() % 70);
        assert!(best.iter().eq([69, 139].map(Cell::new)));
    }
}
