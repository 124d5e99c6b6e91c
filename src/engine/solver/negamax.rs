//! Negamax is the plainest correct solver: a position is worth as much as its best move. The tests
//! compare the fast solvers with it.
//!
//! A *value* is a proven result: a win, a draw or a loss.

use std::collections::HashMap;

use crate::engine::Value;
use crate::game::{BySide, Cell, Cells, Mark, Position};

/// This solver tries every move, and only saves work by remembering the positions that it has
/// valued. All of those must have the same rules.
#[derive(Default)]
pub struct Negamax {
    values: HashMap<NegamaxKey, Value>,
}

/// The key holds all that tells apart two positions with the same rules.
#[derive(PartialEq, Eq, Hash)]
struct NegamaxKey {
    marks: BySide<Cells>,
    is_x_to_move: bool,
    target_board: Option<usize>,
}

impl Negamax {
    /// Returns what `position` is worth to the side to move.
    pub fn value(&mut self, position: &Position) -> Value {
        if let Some(outcome) = position.outcome() {
            return Value::of_outcome(outcome, position.turn());
        }

        let key = NegamaxKey {
            marks: BySide::from_fn(|mark| position.marks(mark)),
            is_x_to_move: position.turn() == Mark::X,
            target_board: position.target_board(),
        };
        if let Some(&value) = self.values.get(&key) {
            return value;
        }

        let move_values = self.moves(position).into_iter().map(|(_, value)| value);
        let best_value = move_values.max().expect("an unfinished position has a move");
        self.values.insert(key, best_value);
        best_value
    }

    /// Returns each legal move with what it is worth to the side to move.
    pub fn moves(&mut self, position: &Position) -> Vec<(Cell, Value)> {
        let mut moves = Vec::new();
        for cell in position.legal_moves() {
            let value = self.value(&position.after(cell)).for_last_move();
            moves.push((cell, value));
        }
        moves
    }
}
