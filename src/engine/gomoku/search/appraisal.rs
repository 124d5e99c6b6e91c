//! An appraisal is all that the search needs to know about a pattern. Every pattern is appraised
//! once, so that the search only has to look it up.
//!
//! These words are used here:
//!
//! - A *pattern* is what a mark on a free cell would make in all four directions.
//! - A *shape* is what a mark on a free cell would make along one row, column or diagonal, such as
//!   three in a row.
//! - A *threat* is the most forcing thing that a pattern makes, from nothing at all up to a
//!   complete line.
//! - A move's *priority* is higher the likelier the move is to be the best, and decides which is
//!   tried first.
//! - The *network* is the small neural network that scores a position. Each of its *units* adds up
//!   a weight for everything that it sees on the board.
//! - A row of weights has two *halves*: the first counts for the side to move, and the second for
//!   its opponent.

use std::sync::LazyLock;

use super::ordering::{Pressure, ordering_points};
use super::weights::{
    MOVER_HALF, NO_INPUTS, OPPONENT_HALF, PRIORITY_PARTS, PRIORITY_ROWS, UnitInputs,
    inputs_from_rows, pattern_ordering_rows, shape_pair_rows,
};
use crate::engine::gomoku::threats::{LaneShape, Pattern, Threat};

pub static APPRAISALS: LazyLock<AppraisalTable> = LazyLock::new(AppraisalTable::new);

/// An appraisal holds what the rules and the tuned weights make of one pattern.
#[derive(Clone, Copy)]
pub struct Appraisal {
    /// This is what the pattern adds to the units of the evaluation's network.
    pub inputs: UnitInputs,
    /// A move gains this priority for making the pattern.
    pub priority_of_making: i16,
    /// A move gains this priority for taking the cell where the opponent could have made the
    /// pattern.
    pub priority_of_blocking: i16,
    /// Below the root of a search, this replaces `priority_of_making`, under each [`Pressure`].
    pub ordering_of_making: [i16; Pressure::COUNT],
    /// Below the root of a search, this replaces `priority_of_blocking`, under each [`Pressure`].
    pub ordering_of_blocking: [i16; Pressure::COUNT],
    pub strongest_shape: LaneShape,
    pub threat: Threat,
}

impl Appraisal {
    fn of(pattern: Pattern) -> Self {
        let rows = shape_pair_rows(pattern);
        let threat = pattern.threat();

        // Cells far from any mark count for nothing, so that the size of the board does not matter.
        let inputs = if threat == Threat::None { NO_INPUTS } else { inputs_from_rows(&rows) };

        Self {
            inputs,
            priority_of_making: priority_from_rows(&rows, MOVER_HALF),
            priority_of_blocking: priority_from_rows(&rows, OPPONENT_HALF),
            ordering_of_making: ordering_points(&pattern_ordering_rows(pattern, MOVER_HALF)),
            ordering_of_blocking: ordering_points(&pattern_ordering_rows(pattern, OPPONENT_HALF)),
            strongest_shape: pattern.shapes().into_iter().fold(LaneShape::Dead, LaneShape::max),
            threat,
        }
    }
}

/// Adds up one `half` of these `rows` of priority weights, and returns the sum in whole points.
fn priority_from_rows(rows: &[usize], half: usize) -> i16 {
    let parts: i32 = rows.iter().map(|&row| PRIORITY_ROWS[row][half]).sum();
    (parts / PRIORITY_PARTS) as i16
}

/// This table holds the appraisal of every pattern. Patterns that differ only in the order of their
/// directions share one.
pub struct AppraisalTable {
    /// For each pattern, this holds the index of its appraisal in `distinct`.
    indices: Box<[u16; Pattern::COUNT]>,
    distinct: Vec<Appraisal>,
}

impl AppraisalTable {
    fn new() -> Self {
        let mut indices = Box::new([0; Pattern::COUNT]);
        let mut distinct = Vec::new();

        for pattern in Pattern::all() {
            // The sorted pattern has the lowest index, so it comes before the others that share
            // with it.
            let sorted = pattern.sorted();
            if pattern == sorted {
                indices[pattern.index()] = distinct.len() as u16;
                distinct.push(Appraisal::of(pattern));
            } else {
                indices[pattern.index()] = indices[sorted.index()];
            }
        }
        Self { indices, distinct }
    }

    #[inline]
    pub fn of(&self, pattern: Pattern) -> &Appraisal {
        let index = self.indices[pattern.index()];
        &self.distinct[usize::from(index)]
    }
}
