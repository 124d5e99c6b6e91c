//! This module loads the tuned weights, and says which row of them stands for what. `tools/tune`
//! writes the two text files.
//!
//! A pattern has a shape in each of four directions, and so six pairs of shapes. Each file has a
//! row for every possible pair, and a pattern is worth the sum of the rows of its six. The first
//! half of a row counts for a pattern of the mover, and the second half for a pattern of the
//! opponent.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *shape* is what a mark on a free cell would make along one row, column or diagonal, such as
//!   three in a row.
//! - A *pattern* is what a mark on a free cell would make in all four directions.
//! - A *threat* is the most forcing thing that a pattern makes, from nothing at all up to a
//!   complete line.
//! - A move's *priority* is higher the likelier the move is to be the best, and decides which is
//!   tried first.
//! - The *network* is the small neural network that scores a position. Each of its *units* adds up
//!   a weight for everything that it sees on the board.

use std::sync::LazyLock;

use strum::VariantArray;

use crate::engine::gomoku::threats::{LaneShape, Pattern};
use crate::engine::search::parse_weight_rows;

/// This is the index of the half of a row that is for the mover.
pub const MOVER_HALF: usize = 0;

/// This is the index of the half of a row that is for the opponent.
pub const OPPONENT_HALF: usize = 1;

const SHAPE_COUNT: usize = LaneShape::VARIANTS.len();

/// Both files begin with this many rows, one for each unordered pair of shapes.
const SHAPE_PAIR_ROWS: usize = SHAPE_COUNT * (SHAPE_COUNT + 1) / 2;

/// These weights order the moves. After the rows for the pairs of shapes, there is a row for each
/// offset from a side's last move.
pub static PRIORITY_ROWS: LazyLock<Vec<[i32; 2]>> =
    LazyLock::new(|| parse_weight_rows(include_str!("priorities.txt")));

/// The priority weights are stored in this many parts of a point.
pub const PRIORITY_PARTS: i32 = 8;

/// An offset of more cells than this, across or up, counts as this many.
pub const MAX_OFFSET: usize = 5;

/// These are the weights of the evaluation's network. After the rows for the pairs of shapes, there
/// is a row for being able to make each threat. The last row holds the units' biases, and then the
/// units' weights in the output.
pub static NETWORK_ROWS: LazyLock<Vec<[i32; 2 * UNITS]>> =
    LazyLock::new(|| parse_weight_rows(include_str!("network.txt")));

/// The network's hidden layer has this many units.
pub const UNITS: usize = 16;

/// A unit passes on the sum of its inputs, clamped between 0 and this.
pub const UNIT_CEILING: i32 = 2;

/// In the network's file, this number stands for a weight of 1.
pub const WEIGHT_ONE: i32 = 4096;

/// In the coarser sums that the search keeps, this number stands for 1.
pub const SUM_ONE: i32 = 256;

/// Unit inputs are what something adds to each unit. The first half counts if it is the mover's,
/// and the second half if it is the opponent's.
pub type UnitInputs = [i16; 2 * UNITS];

pub const NO_INPUTS: UnitInputs = [0; 2 * UNITS];

/// Returns the rows, in either file, of a pattern's six pairs of shapes.
pub fn shape_pair_rows(pattern: Pattern) -> [usize; 6] {
    let [a, b, c, d] = pattern.shapes().map(|shape| shape as usize);
    let pairs = [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)];
    pairs.map(|(first, second)| unordered_pair_index(first, second))
}

/// Returns the row of priority weights for a move that lies so far across and up from a last move.
pub fn offset_row(across: usize, up: usize) -> usize {
    SHAPE_PAIR_ROWS + unordered_pair_index(across.min(MAX_OFFSET), up.min(MAX_OFFSET))
}

/// Returns the row of network weights for being able to make the threat that has this number.
pub const fn threat_row(threat_number: usize) -> usize {
    SHAPE_PAIR_ROWS + threat_number
}

/// Numbers the pairs in which order does not matter: (0, 0), (1, 0), (1, 1), (2, 0) and so on.
fn unordered_pair_index(first: usize, second: usize) -> usize {
    let larger = first.max(second);
    let smaller = first.min(second);
    let pairs_of_smaller_numbers = larger * (larger + 1) / 2;
    pairs_of_smaller_numbers + smaller
}

/// Adds up these `rows` of the network, and rounds the result to the scale of [`SUM_ONE`].
pub fn inputs_from_rows(rows: &[usize]) -> UnitInputs {
    let divisor = WEIGHT_ONE / SUM_ONE;
    std::array::from_fn(|column| {
        let sum: i32 = rows.iter().map(|&row| NETWORK_ROWS[row][column]).sum();
        let rounded = (sum + divisor / 2).div_euclid(divisor);
        rounded as i16
    })
}
