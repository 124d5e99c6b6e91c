//! Checks that some last move could have led to a position of ultimate.
//!
//! The last move decides the *target*, which is the small board in which the next move must be made. So
//! this finds a target or a side to move that is wrong, although the marks themselves fit together.

use super::NotationError;
use crate::game::{BySide, Cell, Position, Spot};

/// Fails unless one of the marks of the side that has just moved could have been the last move. A game
/// that is over has no target, and passes.
pub fn check_last_move(position: &Position) -> Result<(), NotationError> {
    let is_start_of_game = position.taken().is_empty() && position.target_board().is_none();
    if is_start_of_game || position.outcome().is_some() {
        return Ok(());
    }

    let last_mover = position.turn().other();
    for cell in position.marks(last_mover).iter() {
        if could_be_last_move(position, cell) {
            return Ok(());
        }
    }
    Err(NotationError::NoLastMove { to_move: position.turn() })
}

/// Returns whether the position without the mark on `cell` is possible, and playing there leads to the
/// target that the position has.
fn could_be_last_move(position: &Position, cell: Cell) -> bool {
    let last_mover = position.turn().other();
    let mut marks = BySide::from_fn(|mark| position.marks(mark));
    marks[last_mover].remove(cell);

    let Ok(before) = Position::from_reachable_marks(position.rules(), marks, last_mover) else {
        return false;
    };
    // If that move was a free one, it is allowed with its own board as the target too.
    let Ok(before) = before.with_target(Spot::from_cell(cell).board) else {
        return false;
    };
    if before.outcome().is_some() || before.check_answers().is_err() {
        return false;
    }
    before.after(cell).target_board() == position.target_board()
}
