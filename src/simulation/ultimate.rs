//! Plays random games of ultimate quickly.
//!
//! Each small board keeps its free places as a list, so that a roll picks one at once. After a move
//! the list is not edited, but is copied from a table of every possible list.
//!
//! A processor cannot predict the branches of a random game, so arithmetic replaces them wherever
//! it can. Indices are taken modulo the length of their table, which never changes them, but lets
//! the compiler drop the bounds check.
//!
//! These words are used here:
//!
//! - In ultimate, a *place* is a cell within one of the nine small boards.
//! - A *spot* names a cell of ultimate by its small board and its place within that board.
//! - A small board is *closed* once it is won or full, and until then it is *open*.
//! - A game's *dice* are its seeded random numbers, and a *roll* is one of them.

use std::array;

use crate::dice::{Dice, Roll};
use crate::game::small_boards::{
    ALL_NINE, SET_COUNT, SetOfNine, final_outcome, has_line, set_members,
};
use crate::game::{BySide, Cell, Mark, Outcome, Rules, Spot};

/// Holds a set of places within one small board, in each of the forms that the hot loop needs.
#[derive(Clone, Copy)]
struct PlaceList {
    set: SetOfNine,
    /// The first `count` entries are the places in ascending order.
    in_order: [u8; 9],
    count: u8,
    /// Bytes 0, 1 and 2 of this number count the places in the bottom, middle and top row.
    count_by_row: u32,
}

impl PlaceList {
    fn new(set: SetOfNine) -> Self {
        let mut in_order = [0; 9];
        let mut count_by_row = [0; 4];
        for (index, place) in set_members(set).enumerate() {
            in_order[index] = place as u8;
            count_by_row[place / 3] += 1;
        }

        let count = set.count_ones() as u8;
        Self { set, in_order, count, count_by_row: u32::from_le_bytes(count_by_row) }
    }
}

/// Holds what one side has on the board.
#[derive(Default)]
struct Holdings {
    /// These are the places that the side holds in each of the nine small boards.
    marks: [SetOfNine; 9],
    won_boards: SetOfNine,
}

/// Plays random games of ultimate under one set of rules.
pub struct UltimateGames {
    most_boards: bool,
    /// This table has the list for every set of places.
    place_lists: [PlaceList; SET_COUNT],
    /// For each set of one side's marks in a small board, this has all nine bits set if they win
    /// the board, and none if they do not. Masking with it takes the place of an `if`.
    won_masks: [SetOfNine; SET_COUNT],
    /// This table gives a cell by its small board and then its place.
    cells: [[Cell; 9]; 9],
    /// This table gives a spot by its row and then its column on the 9x9 board.
    spots: [[Spot; 9]; 9],
    /// The moves of the latest game are at the start of this buffer.
    moves: [Cell; 81],
}

impl UltimateGames {
    pub fn new(rules: Rules) -> Self {
        let won_mask = |marks| if has_line(marks as SetOfNine) { ALL_NINE } else { 0 };
        let cells_of_board = |board| array::from_fn(|place| Spot { board, place }.cell());
        let spots_of_row =
            |row| array::from_fn(|column| Spot::from_cell(rules.cell_at(column, row)));
        Self {
            most_boards: rules.most_boards_wins(),
            place_lists: array::from_fn(|set| PlaceList::new(set as SetOfNine)),
            won_masks: array::from_fn(won_mask),
            cells: array::from_fn(cells_of_board),
            spots: array::from_fn(spots_of_row),
            moves: [Cell::default(); 81],
        }
    }

    /// Plays one game, and returns its moves and its outcome.
    pub fn play(&mut self, first: Mark, mut dice: Dice) -> (&[Cell], Outcome) {
        let mut first_side = Holdings::default();
        let mut second_side = Holdings::default();
        let mut mover = &mut first_side;
        let mut opponent = &mut second_side;

        // These are the places that can still be played in each board. A won board has none.
        let mut free = [*self.list_of(ALL_NINE); 9];
        let mut move_count = 0;
        let mut next_move = self.pick_in_any_board(&free, dice.roll());

        while let Some(Spot { board, place }) = next_move {
            self.moves[move_count] = self.cells[board][place];
            move_count += 1;
            mover.marks[board] |= 1 << place;

            // If the move wins its board, the mask removes all of that board's free places and adds
            // the board to those won. Otherwise the mask is zero, and does neither.
            let won_mask = self.won_masks[usize::from(mover.marks[board]) % SET_COUNT];
            let unplayable = mover.marks[board] | won_mask;
            free[board] = *self.list_of(free[board].set & !unplayable);
            mover.won_boards |= won_mask & (1 << board);
            if has_line(mover.won_boards) {
                break;
            }

            // The place of this move names the board of the next one, unless that board is closed.
            let target = place;
            let free_in_target = &free[target];
            let roll = dice.roll();
            next_move = if free_in_target.count == 0 {
                self.pick_in_any_board(&free, roll)
            } else {
                let chosen_index = roll.below(usize::from(free_in_target.count));
                let place = usize::from(free_in_target.in_order[chosen_index]);
                Some(Spot { board: target, place })
            };
            std::mem::swap(&mut mover, &mut opponent);
        }

        let won_boards = BySide::from_fn(|mark| {
            if mark == first { first_side.won_boards } else { second_side.won_boards }
        });
        (&self.moves[..move_count], final_outcome(won_boards, self.most_boards))
    }

    fn list_of(&self, set: SetOfNine) -> &PlaceList {
        &self.place_lists[usize::from(set) % SET_COUNT]
    }

    /// Picks one of the free places of all nine boards, or returns `None` if there is none.
    ///
    /// The `random` player counts the cells in the order of their numbers, which runs along each
    /// row of the 9x9 board and not board by board. So this finds the row first, and then the
    /// column.
    #[inline]
    fn pick_in_any_board(&self, free: &[PlaceList; 9], roll: Roll) -> Option<Spot> {
        let totals = RowTotals::new(free);
        if totals.whole_board == 0 {
            return None;
        }

        let chosen_index = roll.below(totals.whole_board as usize);
        let row = totals.row_containing(chosen_index);
        let index_in_row = chosen_index - totals.below_row(row);

        let free_columns = self.list_of(self.free_columns_of_row(free, row));
        let column = usize::from(free_columns.in_order[index_in_row]);
        Some(self.spots[row][column])
    }

    /// Returns the columns that are free in one row of the 9x9 board. The row runs through three
    /// small boards, and each of them gives three of the nine bits.
    #[inline]
    fn free_columns_of_row(&self, free: &[PlaceList; 9], row: usize) -> SetOfNine {
        let leftmost = self.spots[row][0];
        let mut columns = 0;
        for boards_across in 0..3 {
            let free_in_board = free[leftmost.board + boards_across].set;
            let three_columns = (free_in_board >> leftmost.place) & 0b111;
            columns |= three_columns << (3 * boards_across);
        }
        columns
    }
}

/// This number has a 1 in each of its eight bytes. Multiplying a small number by it copies that
/// number into every byte. Multiplying eight packed counts by it adds each to all those above it.
const ONE_IN_EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Holds running totals of the free cells in the rows of the 9x9 board, from the bottom row upward.
/// They are packed into the bytes of one number, so that all can be searched at once with no
/// branch.
struct RowTotals {
    /// Byte `n` counts the free cells in rows 0 to `n`. There is no byte for row 8, the top row.
    packed: u64,
    /// This counts the free cells in all nine rows.
    whole_board: u64,
}

impl RowTotals {
    #[inline]
    fn new(free: &[PlaceList; 9]) -> Self {
        // Three boards side by side share three rows. Adding their counts adds byte to byte.
        let count_three_rows = |leftmost_board: usize| {
            let left = free[leftmost_board].count_by_row;
            let middle = free[leftmost_board + 1].count_by_row;
            let right = free[leftmost_board + 2].count_by_row;
            u64::from(left + middle + right)
        };
        let rows_0_to_2 = count_three_rows(0);
        let rows_3_to_5 = count_three_rows(3);
        let rows_6_to_8 = count_three_rows(6);

        // Three rows take 24 bits, so after these shifts byte `n` counts row `n` alone. The count
        // for row 8 is shifted off the end.
        let rows_0_to_7 = rows_0_to_2 | (rows_3_to_5 << 24) | (rows_6_to_8 << 48);
        let packed = rows_0_to_7.wrapping_mul(ONE_IN_EACH_BYTE);

        // The top byte of `packed` is the total up to row 7, and the third byte of the top boards
        // is row 8.
        let total_of_rows_0_to_7 = packed >> 56;
        let row_8 = rows_6_to_8 >> 16;
        Self { packed, whole_board: total_of_rows_0_to_7 + row_8 }
    }

    /// Returns the row of the free cell that has `index` free cells before it. That is the first
    /// row whose running total is more than `index`.
    #[inline]
    const fn row_containing(&self, index: usize) -> usize {
        // Adding `127 - index` to a total reaches 128, the top bit of its byte, exactly when the
        // total is more than `index`. No total is more than 72, so no byte overflows.
        let raised_totals = self.packed + (127 - index as u64) * ONE_IN_EACH_BYTE;
        let top_bits = raised_totals & (128 * ONE_IN_EACH_BYTE);

        // If no top bit is set there are 64 trailing zeros, which rightly gives row 8.
        top_bits.trailing_zeros() as usize / 8
    }

    /// Returns the number of free cells in all the rows below `row`.
    #[inline]
    fn below_row(&self, row: usize) -> usize {
        // Moving every total up one byte leaves a zero for row 0, so that it is no special case.
        let totals_below = (u128::from(self.packed) << 8).to_le_bytes();
        usize::from(totals_below[row])
    }
}
