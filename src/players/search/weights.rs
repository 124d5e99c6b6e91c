//! The tuned weights, and what they make of each pattern. `tools/tune` writes `weights.txt`.
//!
//! A pattern is worth the sum, over its six pairs of directions, of a weight for those two shapes.

use std::sync::LazyLock;

use super::pattern::{Pattern, Threat};
use super::shape::Shape;

/// A score or a priority of this size multiplies the odds by e.
pub const SCALE: i32 = 200;

/// The weights are stored in this many parts of a point, since hundreds of them are added up.
pub const PARTS: i32 = 8;

pub const PAIR_ROWS: usize = Shape::ALL.len() * (Shape::ALL.len() + 1) / 2;

/// Cells further apart than this, across or up, are simply far.
pub const FAR: usize = 5;
pub const FIRST_OFFSET_ROW: usize = PAIR_ROWS + Threat::COUNT;

/// A row for each pair of shapes, then one for having each threat, then one for each offset from a
/// side's last move. In each row: the value to the side to move and to the other, then the priority
/// that a move gets from the one and from the other.
pub static ROWS: LazyLock<Vec<[i32; 4]>> = LazyLock::new(|| {
    let row = |line: &str| {
        let mut numbers = line.split_whitespace().filter_map(|word| word.parse().ok());
        [(); 4].map(|()| numbers.next().expect("each row has four weights"))
    };
    include_str!("weights.txt").lines().map(row).collect()
});

/// The rows of a pattern's six pairs.
pub fn rows_of(pattern: Pattern) -> [usize; 6] {
    let [a, b, c, d] = pattern.shapes().map(|shape| shape as usize);
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(a, b)| pair_index(a, b))
}

pub fn offset_row(across: usize, up: usize) -> usize {
    FIRST_OFFSET_ROW + pair_index(across.min(FAR), up.min(FAR))
}

/// Numbers the pairs in which order does not matter: 00, 10, 11, 20 and so on.
fn pair_index(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

#[derive(Clone, Copy)]
pub struct Appraisal {
    /// In parts of a point, with the move and without it.
    pub value: [i16; 2],
    /// In points, for making it and for spoiling it.
    pub priority: [i16; 2],
    pub threat: Threat,
}

pub type Appraisals = [Appraisal; 1 << u16::BITS];

pub static APPRAISALS: LazyLock<Box<Appraisals>> = LazyLock::new(|| {
    let rows = &*ROWS;
    let appraise = |pattern: Pattern| {
        let pairs = rows_of(pattern).map(|row| rows[row]);
        let sum = |column: usize| pairs.iter().map(|row| row[column]).sum::<i32>();
        Appraisal {
            value: [0, 1].map(|column| sum(column) as i16),
            priority: [2, 3].map(|column| (sum(column) / PARTS) as i16),
            threat: pattern.threat(),
        }
    };
    let all = Box::from_iter((0..=u16::MAX).map(Pattern).map(appraise));
    all.try_into().ok().expect("there is one for each pattern")
});
