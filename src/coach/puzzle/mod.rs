//! A puzzle is a position with a proven goal: to win, or to save a draw.
//!
//! This file makes a puzzle from a position. `judgement` judges a move in one, and `explanation` puts its
//! task and its answer into words. `finder` looks for positions that make good puzzles, either for a
//! printed `set` or for one person's `course`, which starts from their `own_mistakes`.

mod canonical_position;
mod course;
mod explanation;
mod finder;
mod judgement;
mod own_mistakes;
mod set;

#[cfg(test)]
mod tests;

use serde::Serialize;

use super::rule_of_thumb::Advice;
use crate::engine::{Cancel, Oracle, Value, forced_line_starting_with};
use crate::game::{Cell, Cells, Position};

pub(super) use canonical_position::CanonicalPosition;
pub use canonical_position::SYMMETRY_COUNT;
pub use course::{Attempt, PuzzleCourse, PuzzleSource};
pub use judgement::Judgement;
pub(super) use judgement::result_thrown_away;
pub use own_mistakes::OwnGame;
pub use set::find_puzzle_set;

/// A goal is the result that the solver of a puzzle must reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    Win,
    Draw,
}

/// A puzzle is a position in which the side to move must find a right move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub position: Position,
    /// The position is worth a win in so many plies, or a draw. The value is unknown only in a lesson on
    /// ultimate, which sets a task of its own.
    pub value: Value,
    /// These are all the moves that are known to reach the goal.
    pub solutions: Cells,
    /// These solutions win in the fewest plies. If the goal is not a win, they are all the solutions.
    pub fastest: Cells,
    /// This is a fastest win, played by both sides to the end of the game, or else a single solution.
    pub answer: Vec<Cell>,
    /// A drill is a puzzle in a lesson or in the test. Only its listed `solutions` are right, and it ends
    /// after one move unless its goal is a win.
    pub is_drill: bool,
}

impl Puzzle {
    /// Makes a puzzle of a position, if it is a proven win or draw and some move in it is wrong.
    pub fn new(position: &Position, cancel: &Cancel) -> Option<Self> {
        Self::from_proof(position, cancel).filter(Self::has_wrong_move)
    }

    /// Makes a puzzle of a position that is a proven win or draw, even if every move in it is right.
    pub(super) fn from_proof(position: &Position, cancel: &Cancel) -> Option<Self> {
        let mut oracle = Oracle::new(position, cancel);
        let winning_moves = oracle.winning_moves();
        if !winning_moves.is_empty() {
            return Self::to_win(position, &winning_moves, cancel);
        }

        // Only the exact solver proves a draw, and the oracle may have to give it up at any move.
        let drawing_moves = position
            .legal_moves()
            .filter(|cell| oracle.is_exact() && oracle.move_keeps_value(cell, Value::Draw));
        if drawing_moves.is_empty() {
            return None;
        }
        Some(Self::with_one_move_answer(*position, Value::Draw, drawing_moves))
    }

    /// Makes a puzzle whose goal is to win, from every winning move with its value. It returns `None` if
    /// there are no such moves.
    fn to_win(
        position: &Position,
        winning_moves: &[(Cell, Value)],
        cancel: &Cancel,
    ) -> Option<Self> {
        let &(best_move, best_value) = winning_moves.iter().max_by_key(|(_, value)| *value)?;

        let mut solutions = Cells::NONE;
        let mut fastest = Cells::NONE;
        for &(cell, value) in winning_moves {
            solutions.insert(cell);
            if value == best_value {
                fastest.insert(cell);
            }
        }

        Some(Self {
            position: *position,
            value: best_value,
            solutions,
            fastest,
            answer: forced_line_starting_with(position, best_move, cancel),
            is_drill: false,
        })
    }

    /// Makes a puzzle whose solutions are all equally good, and whose answer is the first of them.
    fn with_one_move_answer(position: Position, value: Value, solutions: Cells) -> Self {
        let answer = solutions.iter().take(1).collect();
        Self { position, value, solutions, fastest: solutions, answer, is_drill: false }
    }

    /// Makes a drill with the given `solutions`, of which there must be at least one.
    pub(super) fn drill(position: Position, value: Value, solutions: Cells) -> Self {
        Self::with_one_move_answer(position, value, solutions).into_drill()
    }

    /// Turns this puzzle into a drill, in which only a fastest win is right.
    pub(super) const fn into_drill(mut self) -> Self {
        self.solutions = self.fastest;
        self.is_drill = true;
        self
    }

    fn has_wrong_move(&self) -> bool {
        self.solutions != self.position.legal_moves()
    }

    pub const fn goal(&self) -> Goal {
        if self.value.is_win() { Goal::Win } else { Goal::Draw }
    }

    /// Returns whether judging this move takes no time that a person would notice.
    pub fn is_quick_to_judge(&self, cell: Cell) -> bool {
        let ends_the_game = self.position.after(cell).outcome().is_some();
        let ends_the_drill = self.is_drill && self.may_be_solved_by(cell);
        self.position.rules().is_tiny() || ends_the_game || ends_the_drill
    }

    /// Returns whether this move could be the last of the puzzle without ending the game. A win is played
    /// to its end, so only another goal can be reached that way.
    pub fn may_be_solved_by(&self, cell: Cell) -> bool {
        !self.value.is_win() && self.solutions.contains(cell)
    }

    /// Returns the rule of thumb that solves this puzzle, if one does.
    pub fn advice(&self) -> Option<Advice> {
        Advice::if_right(&self.position, self.solutions)
    }
}
