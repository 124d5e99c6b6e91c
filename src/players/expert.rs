//! `expert` where the whole tree is out of reach: a proven win if there is one, and otherwise the
//! search's choice.

use std::cmp::Reverse;

use super::oracle::Oracle;
use super::search::{DECISIVE, Search, Situation, ThreatMap, Transpositions};
use super::{Budget, Cancel, casual};
use crate::game::{Cell, Cells, Position};

/// The positions that it searches for a move.
pub const NODES: u64 = 200_000;

/// In the opening, scores this close count as equal, so that games differ by more than symmetry.
const OPENING_MARGIN: i32 = 20;
const OPENING_MARKS: usize = 5;

pub fn choices(position: &Position, cancel: &Cancel) -> Cells {
    let mut oracle = Oracle::new(position, cancel);
    if oracle.is_exact() {
        return position.legal_moves().best_by(|cell| oracle.value_of_move(cell, 0));
    }
    if position.rules().misere() {
        return casual::least_harmful(position, position.legal_moves());
    }
    match ThreatMap::new(position).situation() {
        Situation::Wins { cells, plies: ..=3 } | Situation::Lost { cells, .. } => return cells,
        Situation::Block(cell) => return cell.into(),
        _ => {}
    }
    let wins = oracle.wins();
    if let Some(fastest) = wins.iter().map(|&(_, value)| value).max() {
        return wins
            .into_iter()
            .filter(|&(_, value)| value == fastest)
            .map(|(cell, _)| cell)
            .collect();
    }
    let count = if position.taken().len() < OPENING_MARKS { 2 } else { 1 };
    let best = rate(position, position.legal_moves(), count, NODES, cancel);
    let equal = best.iter().filter(|(_, score)| *score >= best[0].1 - OPENING_MARGIN);
    equal
        .flat_map(|&(cell, _)| {
            position.symmetries().map(move |turn| position.rules().turned(cell, turn))
        })
        .collect()
}

/// Up to `count` of the `allowed` moves with the search's scores, best first. It leaves out moves
/// that lose to a threat on the board, and all but one of any that a symmetry makes alike.
pub fn rate(
    position: &Position,
    allowed: Cells,
    count: usize,
    nodes: u64,
    cancel: &Cancel,
) -> Vec<(Cell, i32)> {
    let rules = position.rules();
    if rules.misere() {
        let score = |cell| if position.after(cell).outcome().is_some() { -2 * DECISIVE } else { 0 };
        return casual::least_harmful(position, allowed)
            .iter()
            .take(count)
            .map(|cell| (cell, score(cell)))
            .collect();
    }
    let map = ThreatMap::new(position);
    let moves = match map.situation().forced_moves() {
        Some(forced) => forced & allowed,
        None if position.taken().is_empty() => {
            allowed.best_by(|cell| Reverse(rules.off_centre(cell)))
        }
        None => (map.candidates() & allowed).or_else(|| allowed),
    };
    let symmetries = Vec::from_iter(position.symmetries());
    let has_twin = |cell| {
        symmetries
            .iter()
            .map(|&turn| rules.turned(cell, turn))
            .any(|twin| twin < cell && moves.contains(twin))
    };
    // A longer line makes each position dearer.
    let nodes = nodes * 25 / rules.win().max(5).pow(2) as u64;
    let mut table = Transpositions::new(nodes as usize);
    Search::new(position, &mut table, Budget::new(nodes, cancel))
        .best(moves.filter(|cell| !has_twin(cell)), count)
}
