//! The search at the root: which moves it tries, and which of them count as equal.

use std::cmp::Reverse;

use super::search::Search;
use super::threats::ThreatMap;
use crate::engine::limits::Budget;
use crate::engine::search::transpositions::Transpositions;
use crate::engine::value::Rated;
use crate::game::{Cells, Position};

/// In the opening, scores this close count as equal, so that games differ by more than symmetry.
const OPENING_MARGIN: i32 = 20;
const OPENING_MARKS: usize = 3;

/// The search's choice, and the moves that a symmetry makes like it.
pub fn searched(position: &Position, table: &mut Transpositions, budget: Budget) -> Cells {
    let moves = worth_searching(position, position.legal_moves());
    let count = if position.taken().len() < OPENING_MARKS { 2 } else { 1 };
    let chosen = if moves.len() == 1 {
        moves
    } else {
        let best = Search::new(position, table, budget).best(moves, count);
        let equals = best.iter().filter(|(_, score)| *score >= best[0].1 - OPENING_MARGIN);
        equals.map(|&(cell, _)| cell).collect()
    };
    position.with_twins(chosen)
}

/// Up to `count` of the `allowed` moves with the search's scores, best first.
pub fn rate(position: &Position, allowed: Cells, count: usize, mut budget: Budget) -> Rated {
    budget.refill(afforded(position, budget.left()));
    let mut table = Transpositions::new(budget.left() as usize);
    Search::new(position, &mut table, budget).best(worth_searching(position, allowed), count)
}

/// Leaves out moves that lose to a threat on the board or lie far from the play, and all but one
/// of any that a symmetry makes alike.
fn worth_searching(position: &Position, allowed: Cells) -> Cells {
    let (rules, map) = (position.rules(), ThreatMap::new(position));
    let moves = match map.situation().forced_moves() {
        Some(forced) => forced & allowed,
        None if position.taken().is_empty() => {
            allowed.best_by(|cell| Reverse(rules.off_centre(cell)))
        }
        None => (map.candidates() & allowed).or_else(|| allowed),
    };
    position.without_twins(moves)
}

/// Fewer positions for a longer line, since each takes more time.
pub fn afforded(position: &Position, nodes: u64) -> u64 {
    nodes * 25 / position.rules().win().max(5).pow(2) as u64
}
