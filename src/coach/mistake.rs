//! One mistake: what was better, why, and the forced line that shows it.

use super::reason::{Reason, any_of};
use crate::engine::{Cancel, Oracle, Value};
use crate::game::{Cell, Cells, Labels, Mark, Position};

/// The threat search's budget for each position of a review.
pub(super) const PROOF: u64 = 6_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// How many moves came before it.
    pub ply: usize,
    pub mover: Mark,
    pub cell: Cell,
    /// What the position was worth, and what the move is.
    pub had: Value,
    pub left: Value,
    /// Never empty.
    pub better: Cells,
    pub reason: Reason,
}

impl Mistake {
    pub(super) fn new(
        ply: usize,
        position: &Position,
        cell: Cell,
        (had, left): (Value, Value),
        better: Cells,
        cancel: &Cancel,
    ) -> Self {
        let line_from = |position: &Position| Oracle::new(position, cancel).forced_line(2 * PROOF);
        let after = position.after(cell);
        let missed = if had.is_win() { line_from(position) } else { Vec::new() };
        let allowed = if left.is_loss() && after.outcome().is_none() {
            line_from(&after)
        } else {
            Vec::new()
        };
        let reason = Reason::derive(position, cell, better, missed, allowed, left);
        Self { ply, mover: position.turn(), cell, had, left, better, reason }
    }

    /// Whether it is certain that the move threw away a win or a draw.
    pub fn is_proven(&self) -> bool {
        self.had != Value::Unknown && self.left != Value::Unknown
    }

    pub fn sign(&self) -> &'static str {
        if self.is_proven() { "??" } else { "?" }
    }

    /// The reason and the better cells.
    pub fn advice(&self, labels: Labels) -> String {
        let better = any_of(self.better, labels);
        let better = match (self.had, self.is_proven()) {
            (_, true) => format!("Better: {better}."),
            (Value::Unknown, _) => format!("The search prefers {better}."),
            (_, false) => format!("{better} wins; after this no win is found."),
        };
        format!("{} {better}", self.reason.words(labels))
    }

    pub fn sentence(&self, labels: Labels) -> String {
        let (number, cell) = (self.ply + 1, labels.of(self.cell));
        format!("Move {number}, {} on {cell}{} {}", self.mover, self.sign(), self.advice(labels))
    }
}
