//! How much work a search may do. It counts positions, not seconds, so a seed gives the same game
//! on any machine.

use super::Cancel;

#[derive(Clone)]
pub struct Budget<'a> {
    nodes: u64,
    cancel: &'a Cancel,
    /// The most that the solver's table may take.
    pub bytes: usize,
}

impl<'a> Budget<'a> {
    pub const fn new(nodes: u64, cancel: &'a Cancel) -> Self {
        Self { nodes, cancel, bytes: usize::MAX }
    }

    pub const fn left(&self) -> u64 {
        self.nodes
    }

    pub const fn refill(&mut self, nodes: u64) {
        self.nodes = nodes;
    }

    /// Pays for one position. A cancelled search has nothing left.
    pub fn spend(&mut self) {
        let is_cancelled = self.nodes.is_multiple_of(128) && self.cancel.is_cancelled();
        self.nodes = if is_cancelled { 0 } else { self.nodes.saturating_sub(1) };
    }

    pub const fn is_spent(&self) -> bool {
        self.nodes == 0
    }
}
