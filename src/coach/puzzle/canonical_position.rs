//! Two puzzles count as one if they are mirror images. This module gives such positions one key.

use crate::game::{Cell, Cells, Position, Rules, Spot};

/// A square board can be rotated and reflected in this many ways, counting the one that changes nothing.
pub const SYMMETRY_COUNT: usize = 8;

/// This is the number of the middle place of a small board in ultimate.
const CENTRE_PLACE: usize = 4;

/// A canonical position is a key that is equal for positions which differ only by a rotation or a
/// reflection, or by whether the side to move is X or O.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CanonicalPosition {
    rules: Rules,
    /// Of the position's images under every symmetry, this is the one that sorts first.
    image: Image,
}

impl CanonicalPosition {
    pub fn of(position: &Position) -> Self {
        let images = (0..SYMMETRY_COUNT).map(|symmetry| Image::new(position, symmetry));
        let image = images.min().expect("there is at least one symmetry");
        Self { rules: position.rules(), image }
    }
}

/// An image is a position as it looks after one rotation or reflection. Its lists of cells are sorted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Image {
    movers_marks: Vec<Cell>,
    opponents_marks: Vec<Cell>,
    /// In ultimate, this is the middle cell of the small board in which the next move must be made.
    centre_of_target_board: Option<Cell>,
}

impl Image {
    fn new(position: &Position, symmetry: usize) -> Self {
        let turn_cell = |cell| position.rules().apply_symmetry(cell, symmetry);
        let turn_and_sort = |cells: Cells| {
            let mut turned: Vec<Cell> = cells.iter().map(turn_cell).collect();
            turned.sort();
            turned
        };

        let mover = position.turn();
        let centre_of_target_board =
            position.target_board().map(|board| Spot { board, place: CENTRE_PLACE }.cell());
        Self {
            movers_marks: turn_and_sort(position.marks(mover)),
            opponents_marks: turn_and_sort(position.marks(mover.other())),
            centre_of_target_board: centre_of_target_board.map(turn_cell),
        }
    }
}
