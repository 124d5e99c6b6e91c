//! At the root, the search uses iterative deepening: it searches one ply deep, then two, and so on
//! until the budget is spent. Each iteration tries the best move of the last one first.
//!
//! These words are used here:
//!
//! - The *root* is the position that the search starts from.
//! - A *ply* is one move by one side.
//! - A *spot* names a cell of ultimate by its small board and its place within that board.
//! - An *aspiration window* is a narrow range of scores around a guess. It saves work, and is
//!   widened if the score falls outside it.
//! - A *reduction* is how much less deeply an unlikely move is searched, and *pruning* leaves it
//!   out altogether.

use std::cmp::Reverse;

use super::{ScoredSpot, UltimateSearch};
use crate::engine::search::{INFINITY, SLOWEST_WIN_SCORE, Window};
use crate::engine::ultimate::UltimateNode;
use crate::engine::{DECISIVE_SCORE, ScoredMove};
use crate::game::{BySide, Cells, Position, Spot};

/// From this depth on, the last iteration's score is a good enough guess for an aspiration window.
const MIN_ASPIRATION_DEPTH: i32 = 5;

/// An aspiration window first reaches this far to either side of the guess.
const ASPIRATION_RADIUS: i32 = 25;

/// Each time the score falls outside an aspiration window, the next is this many times as wide.
const ASPIRATION_GROWTH: i32 = 3;

/// A window of this radius contains every score, wherever its centre lies.
const FULL_RADIUS: i32 = 2 * INFINITY;

/// Once it has seen a win or a loss, the search stops when its depth passes the end of the game by
/// more than this.
const PLIES_PAST_THE_END: i32 = 2;

impl UltimateSearch<'_> {
    /// Returns the best of the `moves` in `position` with its score, from the deepest search that
    /// the budget allows. There must be at least one move.
    pub fn best_move(mut self, position: &Position, moves: Cells) -> ScoredMove {
        let root = UltimateNode::of(position);
        self.unit_sums_by_free_cells[usize::from(root.free_cells)] =
            BySide::from_fn(|mover| self.network.fresh_unit_sums(&root, mover));

        let moves_by_evaluation = self.sort_without_search(&root, moves);
        let mut order: Vec<Spot> = moves_by_evaluation.iter().map(|scored| scored.spot).collect();
        let mut score = moves_by_evaluation[0].score;

        // Reductions shorten most lines, so the depth may go past the number of moves that are
        // left.
        let max_depth = 2 * i32::from(root.playable_cell_count());
        for depth in 1..=max_depth {
            score = self.run_iteration(&root, &mut order, depth, score);
            if self.budget.is_spent() || has_seen_past_the_end(&root, depth, score) {
                break;
            }
        }
        ScoredMove { cell: order[0].cell(), score }
    }

    /// Returns the `moves` with the scores of the positions that they lead to, best first.
    fn sort_without_search(&mut self, root: &UltimateNode, moves: Cells) -> Vec<ScoredSpot> {
        let mut scored_moves = Vec::new();
        for cell in moves {
            let spot = Spot::from_cell(cell);
            scored_moves.push(ScoredSpot { spot, score: self.score_without_search(root, spot) });
        }
        scored_moves.sort_by_key(|scored| Reverse(scored.score));
        scored_moves
    }

    /// Searches the root to `depth`, brings the best move to the front of `order`, and returns its
    /// score. If the budget runs out before anything is learnt, it returns `last_score`.
    ///
    /// It starts with an aspiration window around `last_score`, and widens the window until the
    /// score lies within it.
    fn run_iteration(
        &mut self,
        root: &UltimateNode,
        order: &mut [Spot],
        depth: i32,
        last_score: i32,
    ) -> i32 {
        let can_guess = depth >= MIN_ASPIRATION_DEPTH && last_score.abs() < DECISIVE_SCORE;
        let mut radius = if can_guess { ASPIRATION_RADIUS } else { FULL_RADIUS };
        let mut score = last_score;

        while !self.budget.is_spent() {
            let window = Window::around(score, radius);
            let Some(new_score) = self.search_root(root, order, depth, window) else {
                break;
            };
            score = new_score;
            if window.contains(score) {
                break;
            }
            radius *= ASPIRATION_GROWTH;
        }
        score
    }

    /// Searches the moves in `order`, and moves each that is the best so far to the front. Returns
    /// the best score, or `None` if the budget ran out before any move reached the `window`.
    fn search_root(
        &mut self,
        root: &UltimateNode,
        order: &mut [Spot],
        depth: i32,
        mut window: Window,
    ) -> Option<i32> {
        let mut best_score = None;
        for rank in 0..order.len() {
            let score = self.score_move(root, order[rank], rank, depth, window);
            if self.budget.is_spent() {
                return best_score.filter(|&best_score| best_score >= window.alpha);
            }

            if best_score.is_none_or(|best_score| score > best_score) {
                best_score = Some(score);
            }
            if score > window.alpha {
                order[..=rank].rotate_right(1);
                window.raise_alpha_to(score);
            }
            if score >= window.beta {
                break;
            }
        }
        best_score
    }
}

/// Returns whether `score` is a win or a loss, and `depth` reaches well past the move that ends the
/// game.
fn has_seen_past_the_end(root: &UltimateNode, depth: i32, score: i32) -> bool {
    if score.abs() <= DECISIVE_SCORE {
        return false;
    }
    let free_cells_at_the_end = score.abs() - SLOWEST_WIN_SCORE;
    let plies_to_the_end = i32::from(root.free_cells) - free_cells_at_the_end;
    depth > plies_to_the_end + PLIES_PAST_THE_END
}
