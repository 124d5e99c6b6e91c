//! Defines a cell of the board, and a set of cells that holds the largest board without allocating.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

/// A cell of the board is known by its number. Cells are numbered from 0 at the bottom left, along
/// each row and then upward. On 3x3 that gives:
///
/// ```text
/// 6 7 8
/// 3 4 5
/// 0 1 2
/// ```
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

const BITS_PER_WORD: usize = 64;

/// A set has this many words, which is enough for the 400 cells of 20x20.
const WORD_COUNT: usize = 7;

/// Holds a set of cells, with one bit for each cell.
///
/// `a | b` is the union of two sets, `a & b` is their intersection, and `a - b` is the cells of `a`
/// that are not in `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells([u64; WORD_COUNT]);

impl Cells {
    pub const NONE: Self = Self([0; WORD_COUNT]);

    /// This set has every bit set, so it contains every cell of any board, and more.
    pub const ALL: Self = Self([u64::MAX; WORD_COUNT]);

    /// Returns the set of the cells whose numbers are less than `count`.
    pub fn first_n(count: usize) -> Self {
        Self(std::array::from_fn(|word_index| {
            let cells_from_this_word_on = count.saturating_sub(word_index * BITS_PER_WORD);
            lowest_bits(cells_from_this_word_on as u32)
        }))
    }

    /// Returns the set that contains cell `n` for each bit `n` that is set in `bits`.
    pub const fn from_bits(bits: u64) -> Self {
        let mut words = [0; WORD_COUNT];
        words[0] = bits;
        Self(words)
    }

    /// Returns cells 0 to 63 as the bits of a number. On a board of up to 64 cells, that is the
    /// whole set.
    pub const fn bits(&self) -> u64 {
        self.0[0]
    }

    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[word_index_of(cell)] & mask_of(cell) != 0
    }

    pub const fn insert(&mut self, cell: Cell) {
        self.0[word_index_of(cell)] |= mask_of(cell);
    }

    pub const fn remove(&mut self, cell: Cell) {
        self.0[word_index_of(cell)] &= !mask_of(cell);
    }

    pub fn is_empty(&self) -> bool {
        // This is called in hot loops. Merging the words needs no branch, unlike testing each one.
        let merged_words = self.0.iter().fold(0, |merged, word| merged | word);
        merged_words == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Yields the cells in ascending order.
    pub const fn iter(&self) -> CellsIter {
        CellsIter { words: self.0, word_index: 0, remaining_bits: self.0[0] }
    }

    /// Returns the cells of this set for which `keep` is true.
    pub fn filter(&self, mut keep: impl FnMut(Cell) -> bool) -> Self {
        self.iter().filter(|&cell| keep(cell)).collect()
    }

    /// Returns the cells of this set that have the highest score. All that tie are included.
    pub fn best_by<T: Ord>(&self, mut score_of: impl FnMut(Cell) -> T) -> Self {
        let mut best_cells = Self::NONE;
        // `None` is less than any `Some`, so the first cell always becomes the best so far.
        let mut best_score = None;

        for cell in self.iter() {
            let score = Some(score_of(cell));
            if score > best_score {
                best_cells = Self::from(cell);
                best_score = score;
            } else if score == best_score {
                best_cells.insert(cell);
            }
        }
        best_cells
    }

    /// Returns this set, or the result of `fallback` if this set is empty.
    pub fn or_if_empty(self, fallback: impl FnOnce() -> Self) -> Self {
        if self.is_empty() { fallback() } else { self }
    }

    /// Builds a set by applying `combine` to each word of this set and the same word of `other`.
    fn combine_words(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

/// Returns which word of a set holds the bit for `cell`.
#[inline]
const fn word_index_of(cell: Cell) -> usize {
    cell.index() / BITS_PER_WORD
}

/// Returns a word in which only the bit for `cell` is set.
#[inline]
const fn mask_of(cell: Cell) -> u64 {
    1 << (cell.index() % BITS_PER_WORD)
}

/// Returns a word whose lowest `count` bits are set. A count of 64 or more sets them all.
#[inline]
const fn lowest_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

/// Clears the lowest bit that is set in `bits`, and returns its index. `bits` must not be zero.
#[inline]
const fn take_lowest_bit(bits: &mut u64) -> u32 {
    let index = bits.trailing_zeros();
    *bits &= *bits - 1;
    index
}

/// Yields the index of each bit that is set in `bits`, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || if bits == 0 { None } else { Some(take_lowest_bit(&mut bits)) })
}

/// Yields the cells of a [`Cells`] in ascending order.
pub struct CellsIter {
    words: [u64; WORD_COUNT],
    /// This is the index of the word that is being read.
    word_index: usize,
    /// These are the bits of that word whose cells have not been yielded yet.
    remaining_bits: u64,
}

impl Iterator for CellsIter {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        while self.remaining_bits == 0 {
            self.word_index += 1;
            self.remaining_bits = *self.words.get(self.word_index)?;
        }

        let bit = take_lowest_bit(&mut self.remaining_bits) as usize;
        Some(Cell::new(self.word_index * BITS_PER_WORD + bit))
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
        let mut set = Self::NONE;
        set.insert(cell);
        set
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::NONE;
        // This is a hot loop, and `cells` is often a nested iterator such as a `flat_map`.
        // `for_each` compiles that to plain nested loops, which a `for` loop does not.
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine_words(other, |a, b| a | b)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine_words(other, |a, b| a & b)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine_words(other, |a, b| a & !b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_counts_and_lists_its_cells_across_word_boundaries() {
        for count in [0, 1, 63, 64, 65, 128, 400] {
            let cells = Cells::first_n(count);
            let expected = (0..count).map(Cell::new);
            assert_eq!(cells.len(), count);
            assert!(cells.iter().eq(expected));
        }
    }

    #[test]
    fn best_by_keeps_every_tie() {
        let best = Cells::first_n(200).best_by(|cell| cell.index() % 70);
        assert!(best.iter().eq([Cell::new(69), Cell::new(139)]));
    }
}
