//! A rating says how good a position or a move is, from a proof where there is one and otherwise from a
//! search. This module also sets how much work a review spends on each.

use crate::engine::{
    Budget, Cancel, DECISIVE_SCORE, ScoredMove, Value, best_scored_moves, win_chance,
};
use crate::game::{Cells, Position};

/// A review gives the prover this many nodes for each position.
pub const PROOF_NODES: u64 = 6_000;
/// A review gives the search this many nodes for each position.
pub const SEARCH_NODES: u64 = 12_000;

/// A move is far worse than another if the mover's expected score is lower by more than this.
pub const LARGE_DROP: f64 = 0.3;
/// A proven win scores more than any win that a search has merely seen.
const PROVEN_WIN_SCORE: i32 = 2 * DECISIVE_SCORE;

/// A rating holds what is proven about a position or a move, and a score on the search's scale. A
/// position is rated for the side to move, and a move for the side that made it.
#[derive(Clone, Copy)]
pub struct Rating {
    pub value: Value,
    pub score: i32,
}

impl Rating {
    /// Rates a value. The `estimated_score` is used only if nothing is proven.
    pub const fn new(value: Value, estimated_score: i32) -> Self {
        let score = match value {
            Value::Win(_) => PROVEN_WIN_SCORE,
            Value::Loss(_) => -PROVEN_WIN_SCORE,
            Value::Draw => 0,
            Value::Unknown => estimated_score,
        };
        Self { value, score }
    }

    /// Turns the rating of a position into the rating of the move that led to it.
    pub const fn for_last_move(self) -> Self {
        Self::new(self.value.for_last_move(), -self.score)
    }

    /// Returns the expected score, from 0 for a loss to 1 for a win, to three decimal places. Only a
    /// proof gives exactly 0 or 1.
    pub fn chance(self) -> f64 {
        let rounded = (1000.0 * win_chance(self.score)).round() / 1000.0;
        if self.value == Value::Unknown { rounded.clamp(0.01, 0.99) } else { rounded }
    }

    /// Returns whether this rating gives far worse chances than `other_score`.
    pub fn is_far_below(self, other_score: i32) -> bool {
        win_chance(other_score) - win_chance(self.score) > LARGE_DROP
    }
}

/// A rating change compares the mover's prospects before and after one move.
#[derive(Clone, Copy)]
pub struct RatingChange {
    pub before: Rating,
    pub after: Rating,
}

impl RatingChange {
    /// Returns the change that the move at `ply` made, given the rating of every position in the game.
    pub const fn at_ply(position_ratings: &[Rating], ply: usize) -> Self {
        Self { before: position_ratings[ply], after: position_ratings[ply + 1].for_last_move() }
    }

    /// Returns by how much the move lowered the mover's expected score.
    pub fn size_of_drop(self) -> f64 {
        self.before.chance() - self.after.chance()
    }

    /// Returns whether the position was a proven win or draw, and the move is proven or seems to have
    /// thrown that away.
    pub fn gives_up_proven_result(self) -> bool {
        if !matches!(self.before.value, Value::Win(_) | Value::Draw) {
            return false;
        }
        match self.after.value {
            Value::Unknown => self.after.is_far_below(self.before.score),
            proven => !proven.has_same_result(self.before.value),
        }
    }
}

/// Searches the `candidates` with a budget of so many `nodes`, and returns the best of them.
pub fn search_for_best_move(
    position: &Position,
    candidates: Cells,
    nodes: u64,
    cancel: &Cancel,
) -> Option<ScoredMove> {
    let best_moves = best_scored_moves(position, candidates, 1, Budget::new(nodes, cancel));
    best_moves.first().copied()
}
