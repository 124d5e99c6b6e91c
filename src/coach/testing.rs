//! Helpers that the tests of the review and of the puzzles share.

use crate::engine::negamax::Negamax;
use crate::game::{Cell, Cells, Position};

pub fn after(position: Position, line: &[Cell]) -> Position {
    line.iter().fold(position, |position, &cell| position.after(cell))
}

pub fn keeping(negamax: &mut Negamax, position: &Position) -> Cells {
    let value = negamax.value(position);
    let moves = negamax.moves(position).into_iter();
    moves.filter(|(_, left)| left.same_result(value)).map(|(cell, _)| cell).collect()
}
