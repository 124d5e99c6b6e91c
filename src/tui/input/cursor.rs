//! The cursor with which a person picks a cell of the board.

use super::Direction;
use crate::game::{Cell, Position, Rules, Spot};

/// The cursor on a board. In ultimate it always shows in a small board that can be played in.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    /// The cell that the cursor was last put on.
    cell: Cell,
}

impl Cursor {
    pub const fn at(cell: Cell) -> Self {
        Self { cell }
    }

    /// Returns the cell that the cursor is on in this position.
    ///
    /// That is the cell that it was put on, unless that lies in a small board that cannot be played
    /// in now. The cursor is then on the most central cell that can be played.
    pub fn cell_in(self, position: &Position) -> Cell {
        if can_rest_on(self.cell, position) {
            return self.cell;
        }
        most_central_move(position).unwrap_or(self.cell)
    }

    /// Moves the cursor by one cell. It stops at the edge of the board, and passes over small boards
    /// that cannot be played in.
    pub fn step(&mut self, position: &Position, direction: Direction) {
        let from = self.cell_in(position);

        if let Some(cell) = next_cell_in_line(position, from, direction) {
            self.cell = cell;
        } else if let Some(cell) = next_cell_in_any_line(position, from, direction) {
            // An open small board may share no row or column with any other.
            self.cell = cell;
        } else {
            self.cell = from;
        }
    }
}

/// Returns whether the cursor can stay on a cell. Only ultimate has cells where it cannot: those of
/// the small boards that cannot be played in, as long as some other board can.
fn can_rest_on(cell: Cell, position: &Position) -> bool {
    let Some(boards) = position.small_boards() else {
        return true;
    };
    let playable_boards = boards.playable_boards();
    let is_in_playable_board = playable_boards & (1 << Spot::from_cell(cell).board) != 0;
    is_in_playable_board || playable_boards == 0
}

/// Returns the free cell nearest the middle of the most central small board that can be played in.
fn most_central_move(position: &Position) -> Option<Cell> {
    let moves = position.small_boards()?.moves();
    let most_central = moves
        .min_by_key(|spot| (distance_from_centre(spot.board), distance_from_centre(spot.place)));
    most_central.map(Spot::cell)
}

/// Returns a measure of how far one of the nine places of a 3x3 grid is from its centre.
fn distance_from_centre(place: usize) -> usize {
    Rules::CLASSIC.distance_from_centre_squared(Cell::new(place))
}

/// Returns the nearest cell straight ahead of `from` on which the cursor can stay.
fn next_cell_in_line(position: &Position, from: Cell, direction: Direction) -> Option<Cell> {
    let mut cells_ahead = position.rules().ray(from, direction.offset());
    cells_ahead.find(|&cell| can_rest_on(cell, position))
}

/// Returns a cell on which the cursor can stay, in the nearest row or column beyond `from` that has
/// one.
fn next_cell_in_any_line(position: &Position, from: Cell, direction: Direction) -> Option<Cell> {
    let rules = position.rules();
    let start = distance_along(direction, from, rules);

    rules
        .cells()
        .iter()
        .filter(|&cell| can_rest_on(cell, position))
        .filter(|&cell| distance_along(direction, cell, rules) > start)
        .min_by_key(|&cell| distance_along(direction, cell, rules))
}

/// Returns a number that grows by one with each step in `direction`.
fn distance_along(direction: Direction, cell: Cell, rules: Rules) -> isize {
    let (column, row) = rules.column_and_row(cell);
    let (columns_per_step, rows_per_step) = direction.offset();
    column as isize * columns_per_step + row as isize * rows_per_step
}
