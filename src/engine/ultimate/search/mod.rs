//! This module finds ultimate's best move by an alpha-beta search. The module `engine::search`
//! explains the methods that it uses.
//!
//! `deepening` runs the search at the root, and `alpha_beta` below it. `ordering` says which moves
//! to try first. This file scores positions without searching, by the network and its
//! `corrections`.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *node* is a position that a search visits.
//! - The *root* is the position that the search starts from.
//! - A *spot* names a cell of ultimate by its small board and its place within that board.
//! - The *network* is the small neural network that scores a position. Its *unit sums* are the
//!   totals in its hidden layer, which are updated move by move.
//! - A *correction* is how far the network's score of similar positions has lately been from what
//!   searching found.
//! - A *refutation* is a move so good that the opponent will avoid the position, so the other moves
//!   need not be tried.

mod alpha_beta;
mod corrections;
mod deepening;
mod ordering;

use super::features::FeatureChange;
use super::network::{UltimateNetwork, UnitSums};
use super::node::{BOARD_COUNT, ListedMove, UltimateNode};
use crate::engine::Budget;
use crate::engine::search::{SLOWEST_WIN_SCORE, TranspositionTable};
use crate::game::{BySide, Mark, Spot};
use corrections::CorrectionHistory;

const CELL_COUNT: usize = BOARD_COUNT * BOARD_COUNT;

/// This is a search of one position of ultimate.
pub struct UltimateSearch<'a> {
    network: &'a UltimateNetwork,
    table: &'a mut TranspositionTable,
    budget: Budget<'a>,
    /// This holds the network's unit sums for each node from the root to the one being searched.
    /// The index is the node's number of free cells, and then the side that is taken to be the
    /// mover.
    unit_sums_by_free_cells: Vec<BySide<UnitSums>>,
    /// For each side, board and place, this says how often that move has lately been a refutation.
    history: BySide<[[i32; BOARD_COUNT]; BOARD_COUNT]>,
    corrections: CorrectionHistory,
    /// This stack holds the moves of each node from the root to the one being searched.
    move_stack: Vec<ListedMove>,
}

/// A scored spot is a move with its score for the side that makes it.
#[derive(Clone, Copy)]
struct ScoredSpot {
    spot: Spot,
    score: i32,
}

impl<'a> UltimateSearch<'a> {
    pub fn new(
        network: &'a UltimateNetwork,
        table: &'a mut TranspositionTable,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            network,
            table,
            budget,
            unit_sums_by_free_cells: vec![
                BySide::new(UnitSums::ZERO, UnitSums::ZERO);
                CELL_COUNT + 1
            ],
            history: BySide::default(),
            corrections: CorrectionHistory::new(),
            move_stack: Vec::new(),
        }
    }

    /// Returns the mover's score for playing `spot` in `node`, from the position that it leads to
    /// alone.
    fn score_without_search(&mut self, node: &UltimateNode, spot: Spot) -> i32 {
        self.budget.spend_node();
        let mut next = *node;
        next.play(spot);
        let opponents_score = match score_if_decided(&next) {
            Some(score) => score,
            None => self.evaluate(node, spot, &next),
        };
        -opponents_score
    }

    /// Returns the network's score for the mover in `node`, which follows from `parent` by
    /// `last_move`.
    #[inline]
    fn evaluate(&mut self, parent: &UltimateNode, last_move: Spot, node: &UltimateNode) -> i32 {
        self.update_unit_sums(parent, last_move, node, node.turn);
        let sums = &self.unit_sums_by_free_cells[usize::from(node.free_cells)][node.turn];
        self.network.evaluate(node, sums)
    }

    /// Works out the network's unit sums for `node` from those of its `parent`, both as if `mover`
    /// were to move.
    #[inline]
    fn update_unit_sums(
        &mut self,
        parent: &UltimateNode,
        last_move: Spot,
        node: &UltimateNode,
        mover: Mark,
    ) {
        // The split lets the parent's sums be read while the node's are written.
        let (below_parent, from_parent) =
            self.unit_sums_by_free_cells.split_at_mut(usize::from(parent.free_cells));
        let node_sums = &mut below_parent[usize::from(node.free_cells)][mover];
        let parent_sums = &from_parent[0][mover];

        let change = FeatureChange::between(&parent.boards, &node.boards, last_move.board, mover);
        self.network.update_unit_sums(node_sums, parent_sums, change);
    }
}

/// Returns the winner's score for a win that leaves so many `free_cells`. A faster win leaves more.
const fn score_of_win_leaving(free_cells: u8) -> i32 {
    SLOWEST_WIN_SCORE + free_cells as i32
}

/// Returns the mover's score if the game is over, or if the mover can win it at once.
#[inline]
fn score_if_decided(node: &UltimateNode) -> Option<i32> {
    if let Some(outcome) = node.outcome() {
        let score = match outcome.winner() {
            None => 0,
            Some(winner) if winner == node.turn => score_of_win_leaving(node.free_cells),
            Some(_) => -score_of_win_leaving(node.free_cells),
        };
        return Some(score);
    }

    if node.mover_can_win_at_once() {
        return Some(score_of_win_leaving(node.free_cells - 1));
    }
    None
}
