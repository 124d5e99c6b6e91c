//! This is the principal variation search below the root. The module `engine::search` explains its
//! terms.
//!
//! Depth is counted in plies. When it runs out, the search goes on with only the moves that win a
//! board, and the mover may instead settle for the estimate. That is known as quiescence search,
//! and it keeps a position from being judged in the middle of an exchange of boards.
//!
//! These words are used here:
//!
//! - A *ply* is one move by one side.
//! - The *mover* is the side whose turn it is.
//! - A *node* is a position that a search visits.
//! - The *root* is the position that the search starts from.
//! - A *spot* names a cell of ultimate by its small board and its place within that board.
//! - The *window* is the range of scores that still matter, from *alpha* to *beta*. A *null* window
//!   only tests on which side of alpha a score lies.
//! - A *refutation* is a move so good that the opponent will avoid the position, so the other moves
//!   need not be tried.
//! - A move's *history* says how often it has lately been a refutation.
//! - The *transposition table* remembers positions that have been searched, and the best move in
//!   each, which is the *table move*.
//! - The *principal variation* is the sequence of best moves for both sides.
//! - A *reduction* is how much less deeply an unlikely move is searched, and *pruning* leaves it
//!   out altogether.
//! - The *network* is the small neural network that scores a position. Its *unit sums* are the
//!   totals in its hidden layer, which are updated move by move.
//! - A *correction* is how far the network's score of similar positions has lately been from what
//!   searching found.
//! - The *evaluation* is the network's score, and the *estimate* is that score with its correction
//!   and the table's bounds applied.

use super::{ScoredSpot, UltimateSearch, score_if_decided};
use crate::engine::DECISIVE_SCORE;
use crate::engine::search::{INFINITY, Transposition, Window, doubled_log2};
use crate::engine::ultimate::UltimateNode;
use crate::game::Spot;

/// Pruning assumes that the score falls by no more than this in each ply.
const MAX_FALL_PER_PLY: i32 = 36;

/// Pruning assumes that the score rises by no more than this in each ply.
const MAX_RISE_PER_PLY: i32 = 2 * MAX_FALL_PER_PLY;

/// Nothing is pruned where more depth than this is left.
const MAX_PRUNING_DEPTH: i32 = 6;

/// From this depth on, a position that is not in the transposition table is searched one ply less.
/// With no good move to try first, a full search would be spent badly.
const MIN_DEPTH_TO_REDUCE_NEW_POSITIONS: i32 = 4;

/// A late move's reduction is worked out in this many parts of a ply. At depth 8, for example, the
/// fourth move is reduced by 6 x 4 = 24 parts, which is two plies. With fewer parts the search
/// would go deeper and overlook more.
const REDUCTION_PARTS_PER_PLY: i32 = 10;

/// This is added before dividing, so that six parts or more round up to a whole ply.
const REDUCTION_ROUNDING: i32 = 4;

impl UltimateSearch<'_> {
    /// Returns the mover's score for playing `spot` in `node`. `depth` includes the move itself,
    /// and `rank` is the number of moves that were tried before it.
    ///
    /// Any move but the first is expected to be no better than an earlier one, and a reduced search
    /// with a null window tests that cheaply. Only if the move looks better is it searched again,
    /// first to the full depth and then with the full window.
    #[inline]
    pub(super) fn score_move(
        &mut self,
        node: &UltimateNode,
        spot: Spot,
        rank: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        // This is faster than `after`, which copies the node again just after changing it.
        let mut next = *node;
        next.play(spot);
        let mut search_next = |depth_left: i32, window: Window| {
            -self.search(node, spot, &next, depth_left, window.for_opponent())
        };

        let full_depth = depth - 1;
        if rank == 0 || depth <= 0 {
            return search_next(full_depth, window);
        }

        let reduction = late_move_reduction(depth, rank, window);
        let mut score = search_next(full_depth - reduction, window.null_at_alpha());
        if score > window.alpha && reduction > 0 {
            score = search_next(full_depth, window.null_at_alpha());
        }
        if window.contains(score) {
            score = search_next(full_depth, window);
        }
        score
    }

    /// Returns the mover's score in `node`, searched to `depth`. The node follows from `parent` by
    /// `last_move`.
    fn search(
        &mut self,
        parent: &UltimateNode,
        last_move: Spot,
        node: &UltimateNode,
        mut depth: i32,
        window: Window,
    ) -> i32 {
        self.budget.spend_node();
        if let Some(score) = score_if_decided(node) {
            return score;
        }

        // Quiescence search stores nothing in the table, and does not look in it either.
        let entry = if depth > 0 { self.table.get(node.hash()) } else { None };
        if let Some(entry) = entry
            && let Some(score) = score_from_table(entry, depth, window)
        {
            return score;
        }

        // The evaluation is the network's score. The estimate adds all else that is known so far.
        let evaluation = self.evaluate(parent, last_move, node);
        let mut estimate = evaluation + self.corrections.correction_for(node);
        if let Some(entry) = entry {
            estimate = keep_within_bounds(estimate, entry);
        }

        // A position that is not in the table has no good move to try first, so it is searched less
        // deeply.
        let is_new_position = entry.is_none();
        if is_new_position && depth >= MIN_DEPTH_TO_REDUCE_NEW_POSITIONS {
            depth -= 1;
        }

        if can_settle_for_estimate(node, estimate, depth, window) {
            return estimate;
        }

        // The network's unit sums differ by whose turn it is. `evaluate` made this node's for its
        // own mover, but the positions after it are built from its sums for the opponent.
        self.update_unit_sums(parent, last_move, node, node.turn.other());
        let table_move = entry.map(|entry| Spot::from_cell(entry.best_move()));
        let best = self.try_moves(node, table_move, estimate, depth, window);

        if depth > 0 && !self.budget.is_spent() {
            if can_correct_estimate(best.score, estimate, window) {
                self.corrections.learn(node, best.score - evaluation, depth);
            }
            self.store_in_table(node, best, table_move, depth, window);
        }
        best.score
    }

    /// Tries the moves of `node`, likeliest first, until one is a refutation or the rest are
    /// pruned. Returns the best of them.
    #[inline]
    fn try_moves(
        &mut self,
        node: &UltimateNode,
        table_move: Option<Spot>,
        estimate: i32,
        depth: i32,
        mut window: Window,
    ) -> ScoredSpot {
        let stack_height = self.move_stack.len();
        self.push_moves(node, table_move, depth);
        let move_count = self.move_stack.len() - stack_height;

        let may_prune = depth > 0 && is_pruning_allowed(depth, window);
        let optimistic_score = estimate + MAX_RISE_PER_PLY * depth;

        // Where the depth has run out, the mover need not take a board, and is sure of the
        // estimate.
        let score_without_a_move = if depth > 0 { -INFINITY } else { estimate };
        let mut best = ScoredSpot { spot: Spot::default(), score: score_without_a_move };

        for rank in 0..move_count {
            window.raise_alpha_to(best.score);

            // In a hopeless position the late moves are pruned, unless every move so far loses.
            let is_hopeless = may_prune && optimistic_score <= window.alpha;
            // The more depth is left, the more moves are tried even then.
            let is_late_move = rank > depth as usize;
            let has_playable_move = best.score > -DECISIVE_SCORE;
            if is_hopeless && is_late_move && has_playable_move {
                break;
            }

            let index = stack_height + rank;
            let spot = self.pick_move(index);
            let score = self.score_move(node, spot, rank, depth, window);
            if score > best.score {
                best = ScoredSpot { spot, score };
            }

            let is_refutation = score >= window.beta;
            if is_refutation {
                self.update_history(node.turn, stack_height..index + 1, depth);
                break;
            }
            if self.budget.is_spent() {
                break;
            }
        }

        self.move_stack.truncate(stack_height);
        best
    }

    /// Remembers that a search of `node`, with this `depth` and `window`, found `best`.
    #[inline]
    fn store_in_table(
        &mut self,
        node: &UltimateNode,
        best: ScoredSpot,
        old_table_move: Option<Spot>,
        depth: i32,
        window: Window,
    ) {
        // If no move beat alpha, the search did not learn which is best, so the old move stays.
        let best_move = match old_table_move {
            Some(spot) if best.score <= window.alpha => spot,
            _ => best.spot,
        };
        self.table.put(node.hash(), depth, window.bounds_from(best.score), best_move.cell());
    }
}

/// Returns by how many plies less to search a move. The reduction grows with the `depth` and with
/// the move's `rank` in the order, but always leaves a ply for the reply.
#[inline]
fn late_move_reduction(depth: i32, rank: usize, window: Window) -> i32 {
    // Each factor is twice a base-2 logarithm, so it grows ever more slowly. The first move has
    // rank 0, whose factor is 0.
    let depth_factor = doubled_log2(depth);
    let rank_factor = doubled_log2(rank as i32 + 1);
    let parts = depth_factor * rank_factor;
    let mut reduction = (parts + REDUCTION_ROUNDING) / REDUCTION_PARTS_PER_PLY;

    // On the principal variation, where the window is not null, less is risked.
    if !window.is_null() {
        reduction -= 1;
    }
    // One ply is the move itself, and one is kept for the reply.
    let max_reduction = (depth - 2).max(0);
    reduction.clamp(0, max_reduction)
}

/// Returns a score if the table's `entry` already shows that the position lies outside the
/// `window`. An entry is trusted only off the principal variation, and only if its search was at
/// least this deep.
#[inline]
fn score_from_table(entry: Transposition, depth: i32, window: Window) -> Option<i32> {
    let is_trusted = window.is_null() && entry.depth() >= depth;
    if !is_trusted {
        None
    } else if entry.lower_bound() >= window.beta {
        Some(entry.lower_bound())
    } else if entry.upper_bound() <= window.alpha {
        Some(entry.upper_bound())
    } else {
        None
    }
}

/// Moves `estimate` within the bounds of the table's `entry`, since even a shallow search knows
/// better than an estimate. A bound that is a win or a loss is not used.
#[inline]
fn keep_within_bounds(mut estimate: i32, entry: Transposition) -> i32 {
    if entry.lower_bound().abs() < DECISIVE_SCORE {
        estimate = estimate.max(entry.lower_bound());
    }
    if entry.upper_bound().abs() < DECISIVE_SCORE {
        estimate = estimate.min(entry.upper_bound());
    }
    estimate
}

/// Returns whether the `estimate` can stand as the score of `node`, with no move tried.
#[inline]
fn can_settle_for_estimate(node: &UltimateNode, estimate: i32, depth: i32, window: Window) -> bool {
    if depth <= 0 {
        return estimate >= window.beta || !mover_can_win_a_board(node);
    }

    // Futility pruning: the mover is too far ahead for the opponent to allow this position.
    let pessimistic_score = estimate - MAX_FALL_PER_PLY * depth;
    is_pruning_allowed(depth, window) && pessimistic_score >= window.beta
}

/// Returns whether a node may be pruned. It must be near the leaves and off the principal
/// variation, and the search must not be comparing wins or losses.
#[inline]
const fn is_pruning_allowed(depth: i32, window: Window) -> bool {
    window.is_null() && depth <= MAX_PRUNING_DEPTH && window.beta.abs() < DECISIVE_SCORE
}

#[inline]
fn mover_can_win_a_board(node: &UltimateNode) -> bool {
    node.winnable_boards[node.turn] & node.boards.playable_boards() != 0
}

/// Returns whether the `score` that a search found says how far off the `estimate` was.
///
/// A win or a loss does not. Nor does a score outside the `window`, which is only a bound, if the
/// estimate agrees with that bound.
#[inline]
const fn can_correct_estimate(score: i32, estimate: i32, window: Window) -> bool {
    let is_decisive = score.abs() >= DECISIVE_SCORE;
    let agrees_with_lower_bound = score >= window.beta && estimate >= score;
    let agrees_with_upper_bound = score <= window.alpha && estimate <= score;
    !is_decisive && !agrees_with_lower_bound && !agrees_with_upper_bound
}
