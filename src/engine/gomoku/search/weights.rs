//! This module loads the tuned weights, and says which row of them stands for what. `tools/tune`
//! writes the three text files.
//!
//! A pattern has a shape in each of four directions, and so six pairs of shapes. Each file has a
//! row for every possible pair, and a pattern is worth the sum of the rows of its six. In
//! `network.txt` and `priorities.txt`, the first half of a row counts for a pattern of the mover,
//! and the second half for a pattern of the opponent. `ordering.txt` has a column for each
//! [`Pressure`], so it has the mover's rows first and then the opponent's.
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

use super::ordering::Pressure;
use crate::engine::gomoku::threats::{LaneShape, Pattern, Threat};
use crate::engine::search::parse_weight_rows;
use crate::game::{Cell, Rules};

/// This is the index of the half of a row that is for the mover.
pub const MOVER_HALF: usize = 0;

/// This is the index of the half of a row that is for the opponent.
pub const OPPONENT_HALF: usize = 1;

pub const SHAPE_COUNT: usize = LaneShape::VARIANTS.len();

/// Each file begins with this many rows, one for each unordered pair of shapes.
const SHAPE_PAIR_ROWS: usize = SHAPE_COUNT * (SHAPE_COUNT + 1) / 2;

/// These weights give a move a priority by its patterns alone. The casual levels, the prover and the
/// root of the search use them.
pub static PRIORITY_ROWS: LazyLock<Vec<[i32; 2]>> =
    LazyLock::new(|| parse_weight_rows(include_str!("priorities.txt")));

/// These weights give a move its priority below the root of the search. Each side has rows for the
/// pairs of shapes, for the strongest pair, and for each offset from its last move. Then come rows
/// for each offset from the nearest corner, and for the two sides' strongest shapes together.
pub static ORDERING_ROWS: LazyLock<Vec<[i32; Pressure::COUNT]>> =
    LazyLock::new(|| parse_weight_rows(include_str!("ordering.txt")));

/// The weights of both kinds of priority are stored in this many parts of a point.
pub const PRIORITY_PARTS: i32 = 8;

/// An offset of more cells than this, across or up, counts as this many.
pub const MAX_OFFSET: usize = 5;

/// An offset has this many rows, one for each unordered pair of its two distances.
const OFFSET_ROWS: usize = (MAX_OFFSET + 1) * (MAX_OFFSET + 2) / 2;

const ORDERING_ROWS_PER_SIDE: usize = 2 * SHAPE_PAIR_ROWS + OFFSET_ROWS;
const FIRST_CORNER_ROW: usize = 2 * ORDERING_ROWS_PER_SIDE;
const FIRST_BOTH_SHAPES_ROW: usize = FIRST_CORNER_ROW + OFFSET_ROWS;

const FIRST_CONTEST_ROW: usize = SHAPE_PAIR_ROWS + Threat::COUNT;

/// These are the weights of the evaluation's network. After the rows for the pairs of shapes, there
/// is a row for being able to make each threat, and then the rows of [`contest_row`]. The last row
/// holds the units' biases, and then the units' weights in the output.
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

/// Returns the rows, in any of the files, of a pattern's six pairs of shapes.
pub fn shape_pair_rows(pattern: Pattern) -> [usize; 6] {
    let [a, b, c, d] = pattern.shapes().map(|shape| shape as usize);
    let pairs = [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)];
    pairs.map(|(first, second)| unordered_pair_index(first, second))
}

/// Returns the rows of ordering weights for a pattern of the side that has this `half`: those of
/// its six pairs of shapes, and one more for the strongest pair.
pub fn pattern_ordering_rows(pattern: Pattern, half: usize) -> [usize; 7] {
    let pair_rows = shape_pair_rows(pattern);
    let strongest_pair = pair_rows.into_iter().fold(0, usize::max);
    let [a, b, c, d, e, f] = pair_rows;
    let rows_within_side = [a, b, c, d, e, f, SHAPE_PAIR_ROWS + strongest_pair];
    rows_within_side.map(|row| half * ORDERING_ROWS_PER_SIDE + row)
}

/// Returns the row of ordering weights for a move that lies so far across and up from the last move
/// of the side that has this `half`.
pub fn last_move_row(across: usize, up: usize, half: usize) -> usize {
    half * ORDERING_ROWS_PER_SIDE + 2 * SHAPE_PAIR_ROWS + offset_index(across, up)
}

/// Returns the row of ordering weights for how far `cell` lies from the nearest corner.
pub fn corner_row(rules: Rules, cell: Cell) -> usize {
    let (column, row) = rules.column_and_row(cell);
    let across = column.min(rules.width() - 1 - column);
    let up = row.min(rules.height() - 1 - row);
    FIRST_CORNER_ROW + offset_index(across, up)
}

/// Returns the row of ordering weights for a cell, by the strongest shape of each side on it.
#[inline]
pub const fn both_shapes_row(movers: LaneShape, opponents: LaneShape) -> usize {
    FIRST_BOTH_SHAPES_ROW + movers as usize * SHAPE_COUNT + opponents as usize
}

fn offset_index(across: usize, up: usize) -> usize {
    unordered_pair_index(across.min(MAX_OFFSET), up.min(MAX_OFFSET))
}

/// Returns the row of network weights for a cell on which one side could make `threat`, and the
/// other side at most `other_sides_shape`. It tells a threat that is cheap to block from one whose
/// block gains the other side something.
#[inline]
pub const fn contest_row(threat: Threat, other_sides_shape: LaneShape) -> usize {
    let forcing_threat_number = threat as usize - Threat::OpenThree as usize;
    FIRST_CONTEST_ROW + forcing_threat_number * SHAPE_COUNT + other_sides_shape as usize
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
