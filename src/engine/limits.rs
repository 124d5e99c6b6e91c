//! These limits end a search: a budget of nodes, a deadline, or another thread.
//!
//! A *node* is a position that a search visits. A *transposition table* remembers the positions
//! that a search has met.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Asking whether a search is cancelled may read the clock, so it is asked only once in this many
/// nodes.
const NODES_PER_CANCEL_CHECK: u64 = 128;

/// A `Cancel` stops a search early, at a deadline or when another thread calls `cancel` on a clone.
///
/// A cancelled search returns at once with what it has. Its moves are legal and its proofs hold,
/// but they are not the ones that a seed would give again.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    is_requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// Returns a `Cancel` that cancels itself once `time` has passed.
    pub fn after(time: Duration) -> Self {
        let deadline = Instant::now().checked_add(time);
        Self { deadline, ..Self::default() }
    }

    pub fn cancel(&self) {
        self.is_requested.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_requested.load(Ordering::Relaxed) || self.is_past_deadline()
    }

    fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// A budget is how much work a search may still do. It counts nodes, which are the positions that
/// the search visits, and not seconds. So a seed gives the same game on any machine.
#[derive(Clone)]
pub struct Budget<'a> {
    nodes_left: u64,
    cancel: &'a Cancel,
}

impl<'a> Budget<'a> {
    pub const fn new(nodes: u64, cancel: &'a Cancel) -> Self {
        Self { nodes_left: nodes, cancel }
    }

    /// Returns a budget that only `cancel` can end.
    pub const fn unlimited(cancel: &'a Cancel) -> Self {
        Self::new(u64::MAX, cancel)
    }

    pub const fn nodes_left(&self) -> u64 {
        self.nodes_left
    }

    pub const fn set_nodes_left(&mut self, nodes: u64) {
        self.nodes_left = nodes;
    }

    /// Pays for one node. If the search turns out to be cancelled, nothing is left afterwards.
    pub fn spend_node(&mut self) {
        let is_time_to_check = self.nodes_left.is_multiple_of(NODES_PER_CANCEL_CHECK);
        if is_time_to_check && self.cancel.is_cancelled() {
            self.nodes_left = 0;
        } else {
            self.nodes_left = self.nodes_left.saturating_sub(1);
        }
    }

    pub const fn is_spent(&self) -> bool {
        self.nodes_left == 0
    }
}

/// A search limit says how long `expert` may search for a move.
#[derive(Clone, Copy)]
pub enum SearchLimit<'a> {
    /// The engine searches its own fixed number of nodes, so that a seed gives the same game on any
    /// machine.
    FixedNodes { cancel: &'a Cancel },
    /// The engine searches until `time` has passed. It may keep its transposition table for the
    /// next move.
    Clock { time: Duration, max_table_bytes: usize },
}
