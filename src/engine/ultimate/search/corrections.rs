//! Correction history: how far the network has lately been from what a search found, in positions with the
//! same boards won and the same boards to play in.

use crate::engine::ultimate::Node;
use crate::game::Mark;

const SLOT_BITS: u32 = 14;
/// A correction is kept in this many parts of a point. A search of depth one moves it one such part of the way.
const PARTS: i32 = 64;
const MOST_ERROR: i32 = 150;
const MOST_WEIGHT: i32 = 8;

pub struct Corrections(Vec<i16>);

impl Corrections {
    pub fn new() -> Self {
        Self(vec![0; 1 << SLOT_BITS])
    }

    pub fn of(&self, node: &Node) -> i32 {
        i32::from(self.0[slot(node)]) / PARTS
    }

    pub fn learn(&mut self, node: &Node, error: i32, depth: i32) {
        let (correction, weight) = (&mut self.0[slot(node)], depth.min(MOST_WEIGHT));
        let target = error.clamp(-MOST_ERROR, MOST_ERROR) * PARTS;
        *correction += ((target - i32::from(*correction)) * weight / PARTS) as i16;
    }
}

fn slot(Node { boards, turn, .. }: &Node) -> usize {
    let sets = [boards.won(Mark::X), boards.won(Mark::O), boards.playable()];
    let key = sets.into_iter().fold(*turn as u64, |key, set| key << 9 | u64::from(set));
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize
}
