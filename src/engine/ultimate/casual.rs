//! This module is how `easy`, `medium` and `hard` play ultimate. They err as people do, by not
//! looking where they send the opponent.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *board* is one of the nine small boards, and a *place* is a cell within one.
//! - The place of a move *sends* the opponent to the board of the same number. If that board is won
//!   or full, the opponent has a *free move* and may play in any open board.
//! - A move's *merit* is a rule of thumb: what it wins or blocks, less what it gives the opponent.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.

use super::{UltimateNode, best_moves};
use crate::engine::computer::hash_is_in_percentage;
use crate::engine::{Budget, Cancel, CasualLevel};
use crate::game::{Cells, Outcome, Position, Spot};

/// `medium` looks where it sends the opponent in this percentage of positions. `hard` always does.
const MEDIUM_IS_CAREFUL_PERCENT: u64 = 75;

/// `hard` searches in this percentage of positions.
const HARD_SEARCHES_PERCENT: u64 = 50;

/// When `hard` searches, it gets this many nodes.
const HARD_NODES: u64 = 30;

/// `hard` does not search until this many marks have been played.
const HARD_OPENING_MARKS: usize = 4;

/// This is how a move looks to a player who does not think about the reply. The fields are compared
/// in order, and the greater is the better move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CarelessAppeal {
    wins_game: bool,
    wins_board: bool,
}

/// This is how a move looks to a player who thinks about where it sends the opponent. The fields
/// are compared in order, and the greater is the better move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CarefulAppeal {
    wins_game: bool,
    survives_reply: bool,
    merit: i32,
}

/// Returns the moves among which `level` picks.
pub fn choices(level: CasualLevel, position: &Position, cancel: &Cancel) -> Cells {
    let node = UltimateNode::of(position);
    let moves = position.legal_moves();

    match level {
        CasualLevel::Easy => careless_choices(&node, moves),
        CasualLevel::Medium => {
            let is_careful = hash_is_in_percentage(node.hash(), MEDIUM_IS_CAREFUL_PERCENT);
            if is_careful { careful_choices(&node, moves) } else { careless_choices(&node, moves) }
        }
        CasualLevel::Hard => {
            let is_opening = position.taken().len() < HARD_OPENING_MARKS;
            if !is_opening && hash_is_in_percentage(node.hash(), HARD_SEARCHES_PERCENT) {
                let best = best_moves(position, moves, 1, Budget::new(HARD_NODES, cancel))[0];
                Cells::from(best.cell)
            } else {
                careful_choices(&node, moves)
            }
        }
    }
}

fn careless_choices(node: &UltimateNode, moves: Cells) -> Cells {
    let mover = node.turn;
    moves.best_by(|cell| {
        let next = node.after(Spot::from_cell(cell));
        CarelessAppeal {
            wins_game: next.outcome() == Some(Outcome::win_for(mover)),
            wins_board: next.boards.won_boards(mover) != node.boards.won_boards(mover),
        }
    })
}

fn careful_choices(node: &UltimateNode, moves: Cells) -> Cells {
    moves.best_by(|cell| {
        let spot = Spot::from_cell(cell);
        let next = node.after(spot);
        CarefulAppeal {
            wins_game: next.outcome() == Some(Outcome::win_for(node.turn)),
            survives_reply: !next.mover_can_win_at_once(),
            merit: node.merit(spot),
        }
    })
}
