//! `expert` where the whole tree is out of reach: what is certain, and failing that the search's
//! choice.

use std::cmp::Reverse;

use super::search::{DECISIVE, Search, Transpositions};
use super::threats::{Situation, ThreatMap};
use crate::engine::budget::Budget;
use crate::engine::cancel::Cancel;
use crate::engine::misere;
use crate::engine::oracle::Oracle;
use crate::game::{Cell, Cells, Position};

/// The positions that it searches for a move.
pub const NODES: u64 = 200_000;

/// In the opening, scores this close count as equal, so that games differ by more than symmetry.
const OPENING_MARGIN: i32 = 20;
const OPENING_MARKS: usize = 3;

pub fn choices(position: &Position, cancel: &Cancel) -> Cells {
    certain(position, cancel).or_else(|| {
        let nodes = afforded(position, NODES);
        searched(position, &mut Transpositions::new(nodes as usize), Budget::new(nodes, cancel))
    })
}

/// The best moves where they can be known: by the solver, a threat or a proof. Otherwise none.
pub fn certain(position: &Position, cancel: &Cancel) -> Cells {
    let mut oracle = Oracle::new(position, cancel);
    if let Some(best) = oracle.best_moves() {
        return best;
    }
    if position.rules().misere() {
        return misere::least_harmful(position, position.legal_moves());
    }
    match ThreatMap::new(position).situation() {
        Situation::Wins { cells, plies: ..=3 } | Situation::Lost { cells, .. } => cells,
        Situation::Block(cell) => cell.into(),
        _ => {
            let wins = oracle.wins();
            let fastest = wins.iter().map(|&(_, value)| value).max();
            wins.into_iter()
                .filter(|&(_, value)| Some(value) == fastest)
                .map(|(cell, _)| cell)
                .collect()
        }
    }
}

/// The search's choice, and the moves that a symmetry makes like it.
pub fn searched(position: &Position, table: &mut Transpositions, budget: Budget) -> Cells {
    let moves = worth_searching(position, position.legal_moves());
    let count = if position.taken().len() < OPENING_MARKS { 2 } else { 1 };
    let chosen = if moves.len() == 1 {
        moves
    } else {
        let best = Search::new(position, table, budget).best(moves, count);
        best.iter()
            .filter(|(_, score)| *score >= best[0].1 - OPENING_MARGIN)
            .map(|&(cell, _)| cell)
            .collect()
    };
    let turned = |turn| chosen.iter().map(move |cell| position.rules().turned(cell, turn));
    position.symmetries().flat_map(turned).collect()
}

/// Up to `count` of the `allowed` moves with the search's scores, best first.
pub fn rate(
    position: &Position,
    allowed: Cells,
    count: usize,
    nodes: u64,
    cancel: &Cancel,
) -> Vec<(Cell, i32)> {
    if position.rules().misere() {
        let score = |cell| if position.after(cell).outcome().is_some() { -2 * DECISIVE } else { 0 };
        return misere::least_harmful(position, allowed)
            .iter()
            .take(count)
            .map(|cell| (cell, score(cell)))
            .collect();
    }
    let nodes = afforded(position, nodes);
    let mut table = Transpositions::new(nodes as usize);
    Search::new(position, &mut table, Budget::new(nodes, cancel))
        .best(worth_searching(position, allowed), count)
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
    let symmetries = Vec::from_iter(position.symmetries());
    let twins = |cell| symmetries.iter().map(move |&turn| rules.turned(cell, turn));
    moves.filter(|cell| twins(cell).all(|twin| twin >= cell || !moves.contains(twin)))
}

/// A longer line makes each position dearer.
fn afforded(position: &Position, nodes: u64) -> u64 {
    nodes * 25 / position.rules().win().max(5).pow(2) as u64
}
