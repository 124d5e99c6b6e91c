//! At the root, the search uses iterative deepening: it searches one ply deep, then two, and so on
//! until the budget is spent. Each iteration tries the best moves of the last one first.
//!
//! These words are used here:
//!
//! - The *root* is the position that the search starts from.
//! - A *ply* is one move by one side.
//! - An *aspiration window* is a narrow range of scores around a guess. It saves work, and is
//!   widened if the score falls outside it.
//! - A move's *priority* is higher the likelier the move is to be the best, and decides which is
//!   tried first.
//! - The *map*, a `ThreatMap`, is a position that knows what a mark on each free cell would
//!   threaten.

use std::cmp::Reverse;

use super::alpha_beta::{GomokuSearch, PLY};
use crate::engine::gomoku::threats::{LINE_WIN_PLIES, Threat};
use crate::engine::search::{INFINITY, Window};
use crate::engine::{DECISIVE_SCORE, ScoredMove};
use crate::game::{Cell, Cells};

/// The deepening stops here even if the budget is not spent.
const MAX_DEPTH: i32 = 60 * PLY;

/// From this depth on, the last iteration's score is a good enough guess for an aspiration window.
const MIN_ASPIRATION_DEPTH: i32 = 5 * PLY;

/// An aspiration window first reaches this far to either side of the guess.
const ASPIRATION_RADIUS: i32 = 100;

/// Each time the score falls outside an aspiration window, the next is this many times as wide.
const ASPIRATION_GROWTH: i32 = 3;

/// A move that was not tried gets this score when all that were tried lose. It is bad, but not
/// lost.
const UNTRIED_MOVE_SCORE: i32 = -DECISIVE_SCORE / 2;

/// This is what one iteration found before it finished or the budget ran out.
struct Iteration {
    /// These are the best of the moves that were tried, best first.
    best_moves: Vec<ScoredMove>,
    /// This is the first move that the budget did not suffice for, if there was one.
    first_untried: Option<Cell>,
}

impl GomokuSearch<'_> {
    /// Returns the best `count` of the `moves` with their scores, best first. They come from the
    /// deepest search that the budget allows.
    pub fn best_moves(&mut self, moves: Cells, count: usize) -> Vec<ScoredMove> {
        let wins = moves & self.map.cells_making(self.map.turn(), Threat::Win);
        if !wins.is_empty() {
            let score = self.map.score_of_win_in(LINE_WIN_PLIES);
            return wins.iter().take(count).map(|cell| ScoredMove { cell, score }).collect();
        }

        // Until an iteration finishes, the moves of the highest priority stand in as the best.
        let mut order = self.map.by_priority(moves);
        let mut best_moves: Vec<ScoredMove> =
            order.iter().take(count).map(|&cell| ScoredMove { cell, score: 0 }).collect();

        // Reductions shorten most lines of play, so the depth may go a little past the last free
        // cell.
        let depth_past_a_full_board = (self.map.free_count() as i32 + 2) * PLY;
        let max_depth = MAX_DEPTH.min(depth_past_a_full_board);
        for depth in (PLY..=max_depth).step_by(PLY as usize) {
            // An aspiration window fits one score, so it is of no use when several moves are
            // wanted.
            let can_guess = count == 1 && depth >= MIN_ASPIRATION_DEPTH;
            let guess = if can_guess { best_moves.first().map(|best| best.score) } else { None };
            let iteration = self.search_root(&order, count, depth, guess);

            if self.budget.is_spent() && iteration.every_tried_move_loses() {
                // There was no time to try them all, and an untried move may yet hold.
                return match iteration.first_untried {
                    Some(cell) => vec![ScoredMove { cell, score: UNTRIED_MOVE_SCORE }],
                    None => iteration.best_moves,
                };
            }

            // An iteration that was cut short still counts if it scored enough moves.
            if iteration.best_moves.len() == best_moves.len() {
                best_moves = iteration.best_moves;
            }
            move_to_front(&mut order, &best_moves);

            let are_all_decided = best_moves.iter().all(|best| best.score.abs() > DECISIVE_SCORE);
            if self.budget.is_spent() || (self.is_selective && are_all_decided) {
                break;
            }
        }
        best_moves
    }

    /// Runs one iteration, which searches the moves in `order` to `depth` and keeps the best
    /// `count`. `guess` is the score that the first move is expected to have.
    fn search_root(
        &mut self,
        order: &[Cell],
        count: usize,
        depth: i32,
        guess: Option<i32>,
    ) -> Iteration {
        let mut best_moves: Vec<ScoredMove> = Vec::new();
        let highest_priority = order.iter().map(|&cell| self.map.priority(cell)).max().unwrap_or(0);

        for (rank, &cell) in order.iter().enumerate() {
            // Once `count` moves are kept, another matters only if it beats the worst of them.
            let score = match best_moves.get(count - 1) {
                None => self.exact_score(cell, depth - PLY, guess),
                Some(worst_kept) => {
                    let shortfall = highest_priority - self.map.priority(cell);
                    let reduction = self.late_move_reduction(depth, rank, shortfall);
                    let window = Window { alpha: worst_kept.score, beta: INFINITY };
                    self.score_later_move(cell, depth - PLY, reduction, window)
                }
            };
            if self.budget.is_spent() {
                return Iteration { best_moves, first_untried: Some(cell) };
            }

            best_moves.push(ScoredMove { cell, score });
            best_moves.sort_by_key(|best| Reverse(best.score));
            best_moves.truncate(count);
        }
        Iteration { best_moves, first_untried: None }
    }

    /// Returns the score of a move, and not just a bound on it. If there is a `guess`, it searches
    /// with an aspiration window around that, and widens the window until the score lies within it.
    fn exact_score(&mut self, cell: Cell, depth: i32, guess: Option<i32>) -> i32 {
        let mut centre = guess.unwrap_or(0);
        let mut radius = if guess.is_some() { ASPIRATION_RADIUS } else { INFINITY };
        loop {
            let window = Window::around(centre, radius);
            let score = self.score_move(cell, depth, window);
            if window.contains(score) || self.budget.is_spent() {
                return score;
            }
            centre = score;
            radius *= ASPIRATION_GROWTH;
        }
    }
}

impl Iteration {
    /// Returns whether some moves were tried, and even the best of them loses.
    fn every_tried_move_loses(&self) -> bool {
        self.best_moves.first().is_some_and(|best| best.score < -DECISIVE_SCORE)
    }
}

/// Puts the cells of `best_moves` at the front of `order`, best first. The rest keep their order.
fn move_to_front(order: &mut [Cell], best_moves: &[ScoredMove]) {
    order.sort_by_key(|&cell| {
        let rank_among_best = best_moves.iter().position(|best| best.cell == cell);
        rank_among_best.unwrap_or(best_moves.len())
    });
}
