//! `easy`, `medium` and `hard`. They err as people do, by not looking where they send the other side.

use super::Node;
use crate::engine::cancel::Cancel;
use crate::engine::computer::Level;
use crate::engine::limits::Budget;
use crate::game::{Cells, Outcome, Position, Spot};

/// Of every hundred positions, in how many each looks at what its move hands over.
const MEDIUM_LOOKS: u64 = 75;
const HARD_LOOKS: u64 = 100;
/// In how many `hard` also searches, and how many positions.
const HARD_SEARCHES: u64 = 50;
const HARD_NODES: u64 = 30;

pub fn choices(level: Level, position: &Position, cancel: &Cancel) -> Cells {
    let (node, moves) = (Node::of(position), position.legal_moves());
    // It depends on the position alone, so the dice still only break ties.
    let is_among = |percent| node.hash() % 100 < percent;
    let looks = match level {
        Level::Easy => false,
        Level::Medium => is_among(MEDIUM_LOOKS),
        _ if position.taken().len() > 3 && is_among(HARD_SEARCHES) => {
            return super::rate(position, moves, 1, Budget::new(HARD_NODES, cancel))[0].0.into();
        }
        _ => is_among(HARD_LOOKS),
    };
    moves.best_by(|cell| {
        let (spot, mover) = (Spot::of(cell), node.turn);
        let next = node.after(spot);
        let wins = next.outcome() == Some(Outcome::win_for(mover));
        let gives_game = looks && next.boards.winning_move(mover.other()).is_some();
        let takes = next.boards.won(mover) != node.boards.won(mover);
        (wins, !gives_game, if looks { node.merit(spot) } else { takes.into() })
    })
}
