//! This module is how `expert` uses the search: which moves it has searched, and which of them it
//! counts as equally good.
//!
//! These words are used here:
//!
//! - A *score* is an estimate, in points, of how good a position is for the side to move.
//! - Two moves are *mirror images* if a rotation or reflection that leaves the position unchanged
//!   takes one to the other.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.

use std::cmp::Reverse;

use super::search::GomokuSearch;
use super::threats::ThreatMap;
use crate::engine::search::moves_near_the_best;
use crate::engine::{Budget, ScoredMove, TranspositionTable};
use crate::game::{Cells, Position, Rules};

/// The opening lasts until the board has this many marks.
const OPENING_MARKS: usize = 3;

/// In the opening, a second move counts as equally good if its score is this close to the best. So
/// games differ by more than symmetry.
const OPENING_MARGIN: i32 = 20;

/// Budgets of nodes are set for lines of this length.
const USUAL_LINE_LENGTH: usize = 5;

/// Returns the moves that the search likes best, with their mirror images.
pub fn choices(position: &Position, table: &mut TranspositionTable, budget: Budget) -> Cells {
    let moves = moves_worth_searching(position, position.legal_moves());
    if moves.len() == 1 {
        return position.with_mirror_images(moves);
    }

    let is_opening = position.taken().len() < OPENING_MARKS;
    let count = if is_opening { 2 } else { 1 };
    let best_moves = GomokuSearch::new(position, table, budget).best_moves(moves, count);
    position.with_mirror_images(moves_near_the_best(&best_moves, OPENING_MARGIN))
}

/// Returns up to `count` of the `allowed` moves with the search's scores, best first.
pub fn best_scored_moves(
    position: &Position,
    allowed: Cells,
    count: usize,
    mut budget: Budget,
) -> Vec<ScoredMove> {
    let nodes = scale_nodes_for_line_length(budget.nodes_left(), position.rules());
    budget.set_nodes_left(nodes);

    let mut table = TranspositionTable::new(nodes as usize);
    let moves = moves_worth_searching(position, allowed);
    GomokuSearch::new(position, &mut table, budget).best_moves(moves, count)
}

/// Returns the `allowed` moves without those that lose to a threat on the board or lie far from the
/// marks. Of moves that are mirror images of each other, it keeps only one.
fn moves_worth_searching(position: &Position, allowed: Cells) -> Cells {
    let map = ThreatMap::new(position);

    let moves = if let Some(forced) = map.situation().forced_moves() {
        forced & allowed
    } else if position.taken().is_empty() {
        allowed.best_by(|cell| Reverse(position.rules().distance_from_centre_squared(cell)))
    } else {
        let near_the_marks = map.candidate_moves() & allowed;
        if near_the_marks.is_empty() { allowed } else { near_the_marks }
    };
    position.without_mirror_images(moves)
}

/// Returns fewer `nodes` if lines are longer than usual, since each node then takes more time.
pub fn scale_nodes_for_line_length(nodes: u64, rules: Rules) -> u64 {
    // A node's cost is taken to grow with the square of the line length: a move changes more cells,
    // and each of those lies in more lines.
    let usual_cost = USUAL_LINE_LENGTH.pow(2) as u64;
    let cost = rules.line_length().max(USUAL_LINE_LENGTH).pow(2) as u64;
    nodes * usual_cost / cost
}
