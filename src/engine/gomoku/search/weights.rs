//! The tuned weights, and what they make of each pattern. `tools/tune` writes the two text files.
//!
//! A pattern is worth the sum, over its six pairs of directions, of the row for those two shapes.
//! The first half of a row is for the side to move, and the second half for the other.

use std::sync::LazyLock;

use strum::VariantArray;

use crate::engine::gomoku::threats::{Pattern, Shape, Threat};
use crate::engine::search::weight_file::parse_rows;

pub const PAIR_ROWS: usize = Shape::VARIANTS.len() * (Shape::VARIANTS.len() + 1) / 2;

/// Cells further apart than this, across or up, are simply far.
pub const FAR: usize = 5;
/// Priorities are stored in this many parts of a point.
pub const PARTS: i32 = 8;
/// For move ordering: a row for each pair of shapes, then one for each offset from a last move.
pub static PRIORITIES: LazyLock<Vec<[i32; 2]>> =
    LazyLock::new(|| parse_rows(include_str!("priorities.txt")));

/// The units in the evaluation's hidden layer.
pub const UNITS: usize = 16;
/// A unit passes on its sum between nothing and this.
pub const CEILING: i32 = 2;
/// What stands for 1 in the network's weights, and in the coarser sums that the search keeps.
pub const WEIGHT_ONE: i32 = 4096;
pub const SUM_ONE: i32 = 256;
/// For the evaluation: a row for each pair of shapes, then one for having each threat. The last
/// row holds the units' biases, and then their weights in the output.
pub static NETWORK: LazyLock<Vec<[i32; 2 * UNITS]>> =
    LazyLock::new(|| parse_rows(include_str!("network.txt")));

/// The rows of a pattern's six pairs.
pub fn rows_of(pattern: Pattern) -> [usize; 6] {
    let [a, b, c, d] = pattern.shapes().map(|shape| shape as usize);
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(a, b)| pair_index(a, b))
}

pub fn offset_row(across: usize, up: usize) -> usize {
    PAIR_ROWS + pair_index(across.min(FAR), up.min(FAR))
}

/// Numbers the pairs in which order does not matter: 00, 10, 11, 20 and so on.
fn pair_index(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

/// What is added to each unit, for the side to move and then for the other.
pub type Inputs = [i16; 2 * UNITS];

pub fn inputs_of(rows: &[usize]) -> Inputs {
    let step = WEIGHT_ONE / SUM_ONE;
    let sum = |column: usize| rows.iter().map(|&row| NETWORK[row][column]).sum::<i32>();
    std::array::from_fn(|column| (sum(column) + step / 2).div_euclid(step) as i16)
}

#[derive(Clone, Copy)]
pub struct Appraisal {
    pub inputs: Inputs,
    /// In points, for making it and for spoiling it.
    pub priority: [i16; 2],
    pub threat: Threat,
}

impl Appraisal {
    fn of(pattern: Pattern) -> Self {
        let (rows, threat) = (rows_of(pattern), pattern.threat());
        let priority = |side: usize| rows.iter().map(|&row| PRIORITIES[row][side]).sum::<i32>();
        Self {
            // Cells far from any mark count for nothing, so the size of the board does not matter.
            inputs: inputs_of(if threat == Threat::None { &[] } else { &rows }),
            priority: [0, 1].map(|side| (priority(side) / PARTS) as i16),
            threat,
        }
    }
}

/// Patterns that differ only in the order of their directions share an appraisal.
pub struct Appraisals {
    places: Box<[u16; 1 << u16::BITS]>,
    distinct: Vec<Appraisal>,
}

impl Appraisals {
    #[inline]
    pub fn of(&self, pattern: Pattern) -> &Appraisal {
        &self.distinct[usize::from(self.places[usize::from(pattern.0)])]
    }
}

pub static APPRAISALS: LazyLock<Appraisals> = LazyLock::new(|| {
    let (mut places, mut distinct) = (Box::new([0; 1 << u16::BITS]), Vec::new());
    for pattern in (0..=u16::MAX).map(Pattern) {
        let least = pattern.sorted();
        if least == pattern {
            places[usize::from(pattern.0)] = distinct.len() as u16;
            distinct.push(Appraisal::of(pattern));
        }
        places[usize::from(pattern.0)] = places[usize::from(least.0)];
    }
    Appraisals { places, distinct }
});
