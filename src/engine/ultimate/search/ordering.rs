//! Move ordering lists the moves of a node, and gives each a priority that is higher the likelier
//! the move is to be the best.
//!
//! These words are used here:
//!
//! - A *node* is a position that a search visits.
//! - A *ply* is one move by one side.
//! - A *board* is one of the nine small boards, and a *place* is a cell within one.
//! - A *spot* names a cell of ultimate by its small board and its place within that board.
//! - A move's *merit* is a rule of thumb: what it wins or blocks, less what it gives the opponent.
//! - A *refutation* is a move so good that the opponent will avoid the position, so the other moves
//!   need not be tried.
//! - A move's *history* says how often it has lately been a refutation.
//! - The *transposition table* remembers positions that have been searched, and the best move in
//!   each, which is the *table move*.

use std::ops::Range;

use itertools::Itertools;

use super::UltimateSearch;
use crate::engine::ultimate::node::{ListedMove, UltimateNode};
use crate::game::small_boards::set_members;
use crate::game::{Mark, Spot};

/// From this depth on, it is worth the time to order moves by the network's score of where they
/// lead. Below it, they are ordered by their merit.
const MIN_DEPTH_TO_ORDER_BY_SCORE: i32 = 3;

const PRIORITY_PER_POINT_OF_SCORE: i32 = 50;
const PRIORITY_PER_POINT_OF_MERIT: i32 = 1200;

/// The move that the transposition table remembers is always tried first.
const TABLE_MOVE_PRIORITY: i32 = i32::MAX;

/// A move's history adds no more than about this to its priority.
const MAX_HISTORY: i32 = 4096;

/// A refutation adds this much to its history for each ply of depth, up to [`MAX_HISTORY_PLIES`].
const HISTORY_BONUS_PER_PLY: i32 = 40;
const MAX_HISTORY_PLIES: i32 = 12;

impl UltimateSearch<'_> {
    /// Pushes the moves of `node` on the move stack, with their priorities. Where the `depth` has
    /// run out, it pushes only the moves that win a board.
    pub(super) fn push_moves(&mut self, node: &UltimateNode, table_move: Option<Spot>, depth: i32) {
        for board in set_members(node.boards.playable_boards()) {
            let places = if depth > 0 {
                node.boards.free_places(board)
            } else {
                node.boards.winning_places(node.turn, board)
            };

            for place in set_members(places) {
                let spot = Spot { board, place };
                let priority = if Some(spot) == table_move {
                    TABLE_MOVE_PRIORITY
                } else {
                    self.priority(node, spot, depth)
                };
                self.move_stack.push(ListedMove::new(spot, priority));
            }
        }
    }

    #[inline]
    fn priority(&mut self, node: &UltimateNode, spot: Spot, depth: i32) -> i32 {
        let from_position = if depth >= MIN_DEPTH_TO_ORDER_BY_SCORE {
            PRIORITY_PER_POINT_OF_SCORE * self.score_without_search(node, spot)
        } else {
            PRIORITY_PER_POINT_OF_MERIT * node.merit(spot)
        };
        from_position + self.history[node.turn][spot.board][spot.place]
    }

    /// Finds the move with the highest priority from `index` to the top of the move stack, swaps it
    /// to `index`, and returns it.
    pub(super) fn pick_move(&mut self, index: usize) -> Spot {
        let untried = &mut self.move_stack[index..];
        let highest = untried.iter().position_max_by_key(|listed| listed.priority).unwrap_or(0);
        untried.swap(0, highest);
        untried[0].spot()
    }

    /// Raises the history of a refutation, and lowers that of the moves that were tried before it.
    /// `tried` says where they all lie on the move stack, with the refutation last.
    pub(super) fn update_history(&mut self, mover: Mark, tried: Range<usize>, depth: i32) {
        let bonus = HISTORY_BONUS_PER_PLY * depth.clamp(0, MAX_HISTORY_PLIES);
        let tried_moves = &self.move_stack[tried];

        for (rank, listed) in tried_moves.iter().enumerate() {
            let is_refutation = rank + 1 == tried_moves.len();
            let change = if is_refutation { bonus } else { -bonus };

            // The old history fades with each change, which keeps it within its limit.
            let Spot { board, place } = listed.spot();
            let history = &mut self.history[mover][board][place];
            let fading = *history * bonus / MAX_HISTORY;
            *history += change - fading;
        }
    }
}
