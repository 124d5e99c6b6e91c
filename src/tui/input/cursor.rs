//! The cursor on a board. In ultimate it stays in a board that can be played in.

use super::Direction;
use crate::game::{Cell, Position, Rules, Spot};

#[derive(Clone, Copy, Debug)]
pub struct Cursor(pub Cell);

impl Cursor {
    /// Where it is in this position. From a small board that cannot be played in, it has gone to the free
    /// cell nearest the middle of one that can.
    pub fn on(self, position: &Position) -> Cell {
        let Some(boards) = position.small_boards() else { return self.0 };
        if boards.playable() >> Spot::of(self.0).board & 1 == 1 {
            return self.0;
        }
        let off_centre = |place| Rules::CLASSIC.off_centre(Cell::new(place));
        let nearest =
            boards.moves().min_by_key(|spot| (off_centre(spot.board), off_centre(spot.place)));
        nearest.map_or(self.0, Spot::cell)
    }

    /// It stops at the edge, and passes over small boards that cannot be played in.
    pub fn step(&mut self, position: &Position, way: Direction) {
        let (from, rules) = (self.on(position), position.rules());
        let can_stay = |&cell: &Cell| Self(cell).on(position) == cell;
        let ahead = || rules.ray(from, way.offset());
        // An open board may share no row or column with any other.
        let progress = |cell| {
            let ((x, y), (right, up)) = (rules.column_and_row(cell), way.offset());
            x as isize * right + y as isize * up
        };
        let aslant = || {
            rules
                .cells()
                .iter()
                .filter(can_stay)
                .filter(|&cell| progress(cell) > progress(from))
                .min_by_key(|&cell| progress(cell))
        };
        self.0 = ahead().find(can_stay).or_else(aslant).unwrap_or(from);
    }
}
