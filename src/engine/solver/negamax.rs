//! The plainest correct solver, which the tests hold the fast ones to.

use std::collections::HashMap;

use crate::engine::Value;
use crate::game::{BySide, Cell, Cells, Mark, Position};

/// It prunes nothing, and only remembers the positions of one set of rules that it has valued.
#[derive(Default)]
pub struct Negamax(HashMap<(BySide<Cells>, bool, Option<usize>), Value>);

impl Negamax {
    pub fn value(&mut self, position: &Position) -> Value {
        if let Some(outcome) = position.outcome() {
            return Value::of_outcome(outcome, position.turn());
        }
        let key = (
            BySide::from_fn(|mark| position.marks(mark)),
            position.turn() == Mark::X,
            position.target(),
        );
        if let Some(&value) = self.0.get(&key) {
            return value;
        }
        let value = self.moves(position).into_iter().map(|(_, value)| value).max().unwrap();
        self.0.insert(key, value);
        value
    }

    pub fn moves(&mut self, position: &Position) -> Vec<(Cell, Value)> {
        let valued = |cell| (cell, self.value(&position.after(cell)).for_last_move());
        position.legal_moves().iter().map(valued).collect()
    }
}
