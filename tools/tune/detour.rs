//! A detour is a random move of self-play whose position is searched and learnt from, but not played.

use serde::{Deserialize, Serialize};
use tictactoe::engine::{ScoredMove, TranspositionTable};
use tictactoe::game::{Cell, Position};

/// The position after a detour gets one in this many parts of the nodes that a played move gets.
const DETOUR_NODES_DIVISOR: u64 = 3;

/// A game's search returns the best move in a position, after visiting so many nodes.
type Search = fn(&Position, &mut TranspositionTable, u64) -> ScoredMove;

/// A detour is a random move that was searched but not played. A search meets poor moves far
/// more often than good ones, so a network must know their worth too.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Detour {
    pub cell: usize,
    /// This is the opponent's best reply.
    pub reply: usize,
    /// This is the opponent's score for that reply.
    pub reply_score: i32,
}

/// Searches the position after `cell`. Returns `None` if that move ends the game.
pub fn search_detour(
    position: &Position,
    cell: Cell,
    table: &mut TranspositionTable,
    nodes: u64,
    search: Search,
) -> Option<Detour> {
    let next = position.after(cell);
    if next.outcome().is_some() {
        return None;
    }
    let reply = search(&next, table, nodes / DETOUR_NODES_DIVISOR);
    Some(Detour { cell: cell.index(), reply: reply.cell.index(), reply_score: reply.score })
}
