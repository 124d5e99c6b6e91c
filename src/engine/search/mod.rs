//! This module holds what the engines' searches share, and explains the methods that they use.
//!
//! # Estimating: alpha-beta search
//!
//! A search tries each move, each reply to it and so on, until its *depth* runs out. At those last
//! positions, the *leaves*, it takes the *evaluation*: a score judged from the board alone. A score
//! is always for the side to move, so a move's score is minus that of the position it leads to.
//!
//! - *Alpha-beta* passes down a [`Window`] of the scores that still matter. A move that scores
//!   above the window is a *refutation*: the opponent will avoid this position, so the other moves
//!   need not be tried. The sooner a good move is tried, the more is saved, which is why *move
//!   ordering* matters.
//! - *Principal variation search* expects the first move to be the best. It only tests that each
//!   later move is no better, with a cheap *null window*, and searches it properly if the test
//!   fails. The principal variation is the line of best moves, along which the window is not null.
//! - *Iterative deepening* searches one ply deep, then two, and so on until the budget is spent.
//!   There is always an answer, and each iteration orders the moves for the next.
//! - An *aspiration window* is a narrow window around the last iteration's score. It saves work,
//!   and is widened if the score falls outside it.
//! - A [`TranspositionTable`] remembers positions, since different orders of moves reach the same
//!   one. The best move that it remembers, the *table move*, is tried first.
//! - The *history* of a move counts how often it has lately been a refutation in other positions.
//!   Moves with a good history are tried sooner.
//! - *Late move reduction* searches the moves that come late in the order less deeply, and
//!   *pruning* leaves out moves or positions that look hopeless. Either can miss something, so no
//!   score is a proof.
//!
//! # Proving
//!
//! The solver and ultimate's prover keep no scores. They ask whether a side can force a win within
//! so many plies, and remember the answers as [`PlyBounds`].
//!
//! A *ply* is one move by one side.

mod ply_bounds;
mod transpositions;
mod weight_file;
mod window;

pub use ply_bounds::PlyBounds;
pub use transpositions::{Transposition, TranspositionTable};
pub use weight_file::parse_weight_rows;
pub use window::{INFINITY, Window};

use super::{DECISIVE_SCORE, ScoredMove};
use crate::game::Cells;

/// A win that fills the board has this score. A win scores one more for each cell that it leaves
/// free, so a search prefers the faster of two wins. The margin above [`DECISIVE_SCORE`] keeps
/// every win clear of that threshold.
pub const SLOWEST_WIN_SCORE: i32 = DECISIVE_SCORE + 100;

/// Returns twice the base-2 logarithm of `number`, rounded down. Reductions grow with it, since it
/// rises in finer steps than the logarithm itself: for 1, 2, 3, 4, 6 and 8 it is 0, 2, 3, 4, 5 and
/// 6.
#[inline]
pub fn doubled_log2(number: i32) -> i32 {
    // The logarithm of a square is twice the logarithm. Zero has none, so it counts as 1.
    number.max(1).pow(2).ilog2() as i32
}

/// Returns those of `best_moves`, which must be sorted best first, that score within `margin` of
/// the best.
pub fn moves_near_the_best(best_moves: &[ScoredMove], margin: i32) -> Cells {
    let Some(best) = best_moves.first() else {
        return Cells::NONE;
    };
    let near_the_best = best_moves.iter().filter(|scored| scored.score >= best.score - margin);
    near_the_best.map(|scored| scored.cell).collect()
}
