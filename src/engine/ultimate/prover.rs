//! The endgame prover finds exact values near the end of a game of ultimate.
//!
//! It asks whether a side can force a win within so many plies, for one ply more each time, and it
//! tries every move. So a number of plies that it gives is the true one.
//!
//! These words are used here:
//!
//! - A *ply* is one move by one side.
//! - The *mover* is the side whose turn it is.
//! - The *attacker* is the side whose win is being looked for, and the *defender* is the other.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.
//! - The *root* is the position that the search starts from.
//! - A *board* is one of the nine small boards, and a *place* is a cell within one.
//! - Under the rule of *most boards*, a game of ultimate with no line goes to the side that won
//!   more small boards.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::node::{BOARD_COUNT, ListedMove, UltimateNode};
use crate::engine::search::PlyBounds;
use crate::engine::{Budget, Cancel, Prover, Value};
use crate::game::small_boards::{LINES_OF_THREE, contains, has_line, set_members};
use crate::game::{Cell, Mark, Position, SmallBoards, Spot};

/// The endgame begins when no more than this many cells can still be played.
const ENDGAME_CELLS: u16 = 26;

/// Before the endgame, the prover tries only if a side is within this many marks of a line of
/// boards.
const NEAR_WIN_MARKS: u16 = 3;

/// In the endgame, the prover multiplies the caller's budget of nodes by this.
const ENDGAME_BUDGET_FACTOR: u64 = 100;

/// Before the endgame, the prover multiplies the caller's budget by this if a side is near a win.
const NEAR_WIN_BUDGET_FACTOR: u64 = 5;

/// The prover remembers no more than this many positions, which take some tens of megabytes.
const MAX_REMEMBERED: usize = 900_000;

/// A side "needs" this many marks for a board that it can never win. It is more than any game has.
const IMPOSSIBLY_MANY_MARKS: u16 = 999;

pub struct EndgameProver<'a> {
    root: UltimateNode,
    /// The key is a node's hash, combined with the attacker.
    known_bounds: FxHashMap<u64, PlyBounds>,
    budget: Budget<'a>,
    /// This stack holds the moves of each node from the root to the one being searched.
    move_stack: Vec<ListedMove>,
}

impl Prover for EndgameProver<'_> {
    fn value(&mut self, nodes: u64) -> Value {
        let root = self.root;
        self.value_of_node(&root, nodes)
    }

    fn value_of_move(&mut self, cell: Cell, nodes: u64) -> Value {
        let next = self.root.after(Spot::from_cell(cell));
        self.value_of_node(&next, nodes).for_last_move()
    }

    /// Follows the proof that has just been made. It asks only what that proof has asked already, so
    /// nearly every answer is in the table. Valuing each move of the line afresh would cost many proofs.
    fn forced_line(&mut self, value: Value, nodes: u64) -> Option<Vec<Cell>> {
        let mut node = self.root;
        let (winner, plies) = match value {
            Value::Win(plies) => (node.turn, plies),
            Value::Loss(plies) => (node.turn.other(), plies),
            Value::Draw | Value::Unknown => return None,
        };
        self.budget.set_nodes_left(nodes * ENDGAME_BUDGET_FACTOR);

        let mut line = Vec::new();
        for plies_left in (1..=plies).rev() {
            let spot = self.move_that_keeps_the_length(&node, winner, plies_left)?;
            line.push(spot.cell());
            node = node.after(spot);
        }
        Some(line)
    }
}

impl<'a> EndgameProver<'a> {
    pub fn new(position: &Position, cancel: &'a Cancel) -> Self {
        Self {
            root: UltimateNode::of(position),
            known_bounds: FxHashMap::default(),
            budget: Budget::new(0, cancel),
            move_stack: Vec::new(),
        }
    }

    fn value_of_node(&mut self, node: &UltimateNode, nodes: u64) -> Value {
        if let Some(outcome) = node.outcome() {
            return Value::of_outcome(outcome, node.turn);
        }

        self.budget.set_nodes_left(nodes * budget_factor(node));
        let possible_winners =
            if is_endgame(node) { self.sides_that_may_win(node) } else { Mark::BOTH.to_vec() };

        for plies in 1..=node.playable_cell_count() {
            for &side in &possible_winners {
                if self.can_force_win(node, side, plies) {
                    return if side == node.turn { Value::Win(plies) } else { Value::Loss(plies) };
                }
                if self.budget.is_spent() {
                    return Value::Unknown;
                }
            }
        }
        Value::Draw
    }

    /// Returns a move after which `winner` needs exactly one ply fewer, given that it needs `plies` now.
    /// That is a fastest win for the winner, and a longest defence for the loser.
    fn move_that_keeps_the_length(
        &mut self,
        node: &UltimateNode,
        winner: Mark,
        plies: u16,
    ) -> Option<Spot> {
        let mut moves: Vec<Spot> = node.boards.moves().collect();
        moves.sort_by_key(|&spot| (Reverse(node.merit(spot)), spot.board, spot.place));

        for spot in moves {
            let next = node.after(spot);
            let keeps_the_length = if node.turn == winner || plies == 1 {
                self.can_force_win(&next, winner, plies - 1)
            } else {
                !self.can_force_win(&next, winner, plies - 2)
            };
            if self.budget.is_spent() {
                return None;
            }
            if keeps_the_length {
                return Some(spot);
            }
        }
        None
    }

    /// Returns the sides that are not proven unable to win, so that the others need not be asked
    /// about each number of plies. It spends at most half of the budget.
    fn sides_that_may_win(&mut self, node: &UltimateNode) -> Vec<Mark> {
        let half_of_budget = self.budget.nodes_left() / 2;
        self.budget.set_nodes_left(half_of_budget);

        let mut sides = Vec::new();
        for side in Mark::BOTH {
            let can_win = self.can_force_win(node, side, node.playable_cell_count());
            if can_win || self.budget.is_spent() {
                sides.push(side);
            }
        }

        self.budget.set_nodes_left(self.budget.nodes_left() + half_of_budget);
        sides
    }

    /// Returns whether `attacker` wins within `plies`, whatever the other side does. Once the
    /// budget is spent, an answer of `false` means nothing.
    fn can_force_win(&mut self, node: &UltimateNode, attacker: Mark, plies: u16) -> bool {
        if let Some(outcome) = node.outcome() {
            return outcome.winner() == Some(attacker);
        }
        if node.mover_can_win_at_once() {
            return node.turn == attacker && plies > 0;
        }

        self.budget.spend_node();
        if self.budget.is_spent() || !has_time_to_win(node, attacker, plies) {
            return false;
        }

        let key = node.hash() ^ attacker as u64;
        let plies = plies.min(node.playable_cell_count());
        let mut bounds = self.known_bounds.get(&key).copied().unwrap_or(PlyBounds::UNKNOWN);
        if let Some(wins) = bounds.wins_within(plies.into()) {
            return wins;
        }

        let wins = self.try_moves(node, attacker, plies);
        if !self.budget.is_spent() && self.known_bounds.len() < MAX_REMEMBERED {
            bounds.record(plies.into(), wins);
            self.known_bounds.insert(key, bounds);
        }
        wins
    }

    /// Returns whether `attacker` wins within `plies`, by trying the moves of `node`. The attacker
    /// needs one move that wins, and against the defender every move must.
    #[inline]
    fn try_moves(&mut self, node: &UltimateNode, attacker: Mark, plies: u16) -> bool {
        let stack_height = self.move_stack.len();
        let listed_moves = node.boards.moves().map(|spot| ListedMove::new(spot, node.merit(spot)));
        self.move_stack.extend(listed_moves);
        self.move_stack[stack_height..]
            .sort_unstable_by_key(|listed| (Reverse(listed.priority), listed.board, listed.place));

        let mut move_indices = stack_height..self.move_stack.len();
        let attacker_wins_after = |index: usize| {
            let next = node.after(self.move_stack[index].spot());
            self.can_force_win(&next, attacker, plies - 1)
        };
        let wins = if node.turn == attacker {
            move_indices.any(attacker_wins_after)
        } else {
            move_indices.all(attacker_wins_after)
        };

        self.move_stack.truncate(stack_height);
        wins
    }
}

fn is_endgame(node: &UltimateNode) -> bool {
    node.playable_cell_count() <= ENDGAME_CELLS
}

/// Returns what to multiply the caller's budget by. It is 0 where a proof is too unlikely to try
/// for.
fn budget_factor(node: &UltimateNode) -> u64 {
    if is_endgame(node) {
        return ENDGAME_BUDGET_FACTOR;
    }
    let is_near_win = |side| marks_needed_for_line(&node.boards, side) <= NEAR_WIN_MARKS;
    if Mark::BOTH.into_iter().any(is_near_win) { NEAR_WIN_BUDGET_FACTOR } else { 0 }
}

/// Returns whether `plies` could be enough for `attacker` to win, if the other side did not resist.
#[inline]
fn has_time_to_win(node: &UltimateNode, attacker: Mark, plies: u16) -> bool {
    if plies == 0 {
        return false;
    }

    // A win by most boards needs every board to be closed, which takes at least a ply for each.
    let could_win_by_most_boards =
        node.most_boards && node.boards.open_boards().count_ones() <= u32::from(plies);
    if could_win_by_most_boards {
        return true;
    }

    let extra_for_moving_first = if node.turn == attacker { 1 } else { 0 };
    let attackers_marks = (plies + extra_for_moving_first) / 2;
    marks_needed_for_line(&node.boards, attacker) <= attackers_marks
}

/// Returns at least how many more marks `side` needs for a line of boards.
fn marks_needed_for_line(boards: &SmallBoards, side: Mark) -> u16 {
    let needed_by_board: [u16; BOARD_COUNT] =
        std::array::from_fn(|board| marks_needed_for_board(boards, side, board));
    let needed_for_line = |line| set_members(line).map(|board| needed_by_board[board]).sum();
    LINES_OF_THREE.into_iter().map(needed_for_line).min().unwrap_or(IMPOSSIBLY_MANY_MARKS)
}

/// Returns at least how many more marks `side` needs to win one `board`.
#[inline]
fn marks_needed_for_board(boards: &SmallBoards, side: Mark, board: usize) -> u16 {
    if contains(boards.won_boards(side), board) {
        return 0;
    }

    let own_marks = boards.marks(side, board);
    let is_open = contains(boards.open_boards(), board);
    let can_still_win = is_open && has_line(own_marks | boards.free_places(board));
    // A board needs one mark if a place wins it now, at least two if the side has a mark there, and
    // otherwise all three.
    if !can_still_win {
        IMPOSSIBLY_MANY_MARKS
    } else if boards.winning_places(side, board) != 0 {
        1
    } else if own_marks != 0 {
        2
    } else {
        3
    }
}
