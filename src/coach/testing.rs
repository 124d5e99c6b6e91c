//! Helpers that the coach's tests share.

use crate::engine::Value;
use crate::engine::negamax::Negamax;
use crate::game::{Cell, Cells, Mark, Position};

/// Plays the moves of `line` from `start` and returns the winner. The line must end the game.
pub fn winner_after(start: Position, line: &[Cell]) -> Option<Mark> {
    let mut position = start;
    for &cell in line {
        position.play(cell);
    }
    position.outcome().expect("the line ends the game").winner()
}

/// Returns the moves whose value, as plain negamax finds it, is a wanted one.
pub fn moves_valued(
    negamax: &mut Negamax,
    position: &Position,
    is_wanted: impl Fn(Value) -> bool,
) -> Cells {
    let mut wanted = Cells::NONE;
    for (cell, value) in negamax.moves(position) {
        if is_wanted(value) {
            wanted.insert(cell);
        }
    }
    wanted
}

/// Returns the moves that keep the win, draw or loss that the position is worth.
pub fn moves_keeping_result(negamax: &mut Negamax, position: &Position) -> Cells {
    let position_value = negamax.value(position);
    moves_valued(negamax, position, |move_value| move_value.has_same_result(position_value))
}
