//! Correction history lets a search learn from its own results. It remembers how far the network's
//! score has lately been from what searching found, and adds that to the score of similar
//! positions.
//!
//! Positions are similar if they have the same boards won, the same boards to play in, and the same
//! turn.
//!
//! These words are used here:
//!
//! - A *ply* is one move by one side.
//! - A *node* is a position that a search visits.
//! - A *score* is an estimate, in points, of how good a position is for the side to move.

use crate::engine::ultimate::UltimateNode;
use crate::engine::ultimate::node::BOARD_COUNT;
use crate::game::Mark;

/// The table has 2 to the power of this many entries.
const INDEX_BITS: u32 = 14;

/// Multiplying a key by this spreads the keys over the table.
const KEY_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A correction is kept in this many parts of a point.
const PARTS_PER_POINT: i32 = 64;

/// For each ply of its depth, a search moves the correction one in this many parts of the way to
/// the error that it found.
const LEARNING_DIVISOR: i32 = 64;

/// A search that is deeper than this teaches no more than one of this depth.
const MAX_LEARNING_DEPTH: i32 = 8;

/// A larger error counts as only this many points.
const MAX_ERROR: i32 = 150;

pub struct CorrectionHistory {
    corrections: Vec<i16>,
}

impl CorrectionHistory {
    pub fn new() -> Self {
        Self { corrections: vec![0; 1 << INDEX_BITS] }
    }

    /// Returns the points to add to the network's score of `node`.
    pub fn correction_for(&self, node: &UltimateNode) -> i32 {
        i32::from(self.corrections[index_of(node)]) / PARTS_PER_POINT
    }

    /// Learns that a search of `depth` scored `node` `error` points higher than the network did.
    pub fn learn(&mut self, node: &UltimateNode, error: i32, depth: i32) {
        let correction = &mut self.corrections[index_of(node)];
        let wanted_correction = error.clamp(-MAX_ERROR, MAX_ERROR) * PARTS_PER_POINT;
        let distance = wanted_correction - i32::from(*correction);
        let step = distance * depth.min(MAX_LEARNING_DEPTH) / LEARNING_DIVISOR;
        *correction += step as i16;
    }
}

/// Returns the index of the entry that `node` shares with the positions that are similar to it.
fn index_of(node: &UltimateNode) -> usize {
    let boards = &node.boards;
    let mut key = node.turn as u64;
    for set_of_boards in
        [boards.won_boards(Mark::X), boards.won_boards(Mark::O), boards.playable_boards()]
    {
        key = (key << BOARD_COUNT) | u64::from(set_of_boards);
    }

    let mixed = key.wrapping_mul(KEY_MULTIPLIER);
    (mixed >> (u64::BITS - INDEX_BITS)) as usize
}
