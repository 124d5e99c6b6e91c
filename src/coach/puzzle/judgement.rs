//! This module judges whether a move keeps a proven win or draw, and in a puzzle it chooses the
//! computer's reply.

use super::Puzzle;
use crate::coach::reason::Reason;
use crate::engine::{Cancel, Computer, DEEP_PROOF_NODES, Level, Oracle, SHORT_PROOF_NODES, Value};
use crate::game::{Cell, Position};

/// The prover gets this many nodes to show that a move from a game keeps a proven result.
const MOVE_PROOF_NODES: u64 = 4 * SHORT_PROOF_NODES;

/// A judgement says whether a move in a puzzle was right, and what follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// The move was right, and after the computer's `reply` the `rest` is still to be solved.
    Right { reply: Cell, rest: Puzzle },
    /// The move was right and nothing is left to find. The game or the drill is over, or after the
    /// `reply` no move could spoil the draw.
    Solved { reply: Option<Cell> },
    /// The move was wrong.
    Wrong {
        /// The computer answers with this move, unless the game is over.
        reply: Option<Cell>,
        /// This is what the move is worth to the solver.
        left: Value,
        /// This shows the opponent's forced win, if there is one.
        refutation: Option<Reason>,
    },
}

impl Puzzle {
    /// Judges the solver's move in `cell`, which must be legal.
    pub fn judge(&self, cell: Cell, cancel: &Cancel) -> Judgement {
        let is_listed_solution = self.solutions.contains(cell);
        let ends_after_one_move = self.is_drill && !self.value.is_win();
        if is_listed_solution && ends_after_one_move {
            return Judgement::Solved { reply: None };
        }

        let after = self.position.after(cell);
        if let Some(outcome) = after.outcome() {
            let move_value = Value::of_outcome(outcome, after.turn()).for_last_move();
            if move_value.has_same_result(self.value) {
                return Judgement::Solved { reply: None };
            }
            return Judgement::Wrong { reply: None, left: move_value, refutation: None };
        }

        let mut oracle = Oracle::new(&after, cancel);
        let move_value = oracle.value(DEEP_PROOF_NODES).for_last_move();
        let forced_line = if move_value == Value::Unknown {
            Vec::new()
        } else {
            oracle.forced_line(DEEP_PROOF_NODES)
        };
        let reply = best_reply(&after, &forced_line, cancel);

        // This deeper proof may find a solution that was not listed, which counts except in a drill.
        let is_unlisted_solution = !self.is_drill && move_value.has_same_result(self.value);
        if is_listed_solution || is_unlisted_solution {
            return self.judgement_of_right_move(&after, reply, cancel);
        }

        let mut refutation = None;
        if move_value.is_loss() && !forced_line.is_empty() {
            refutation = Some(Reason::refuted_by(&after, forced_line));
        }
        Judgement::Wrong { reply, left: move_value, refutation }
    }

    /// Decides whether the puzzle goes on, once a right move has led to the position `after`.
    fn judgement_of_right_move(
        &self,
        after: &Position,
        reply: Option<Cell>,
        cancel: &Cancel,
    ) -> Judgement {
        if let Some(reply) = reply
            && let Some(rest) = self.rest_of_puzzle(&after.after(reply), cancel)
        {
            return Judgement::Right { reply, rest };
        }
        Judgement::Solved { reply }
    }

    /// Returns what is left to solve in the position after the computer's reply, if anything is.
    fn rest_of_puzzle(&self, position: &Position, cancel: &Cancel) -> Option<Self> {
        if position.outcome().is_some() {
            return None;
        }
        let mut rest = Self::from_proof(position, cancel)?;
        if self.is_drill {
            rest = rest.into_drill();
        }

        // A win is played to the end, and a draw only for as long as it could be spoiled.
        let has_more_to_find = rest.value.is_win() || rest.has_wrong_move();
        if has_more_to_find { Some(rest) } else { None }
    }
}

/// Returns the first move of the `forced_line` or, if that is empty, a move that `expert` would play.
fn best_reply(position: &Position, forced_line: &[Cell], cancel: &Cancel) -> Option<Cell> {
    if let Some(&first_move) = forced_line.first() {
        return Some(first_move);
    }
    let expert_moves = Computer::default().best_moves(Level::Expert, position, cancel);
    expert_moves.iter().next()
}

/// Returns the position's proven win or draw, if the move in `cell` is not proven to keep it. The proofs
/// are short enough to ask this of every move in a game.
pub fn result_thrown_away(position: &Position, cell: Cell, cancel: &Cancel) -> Option<Value> {
    let mut oracle = Oracle::new(position, cancel);
    let position_value = oracle.value(SHORT_PROOF_NODES);
    if !matches!(position_value, Value::Win(_) | Value::Draw) {
        return None;
    }

    let move_value = oracle.value_of_move(cell, MOVE_PROOF_NODES);
    if move_value.has_same_result(position_value) { None } else { Some(position_value) }
}
