//! Plays random games on 3x3 without a branch, by looking things up in tables made from the rules.
//!
//! The moves of a random game cannot be predicted, so a branch that depends on them is slow. For
//! the same reason of speed, some indices here are taken modulo the length of their table. That
//! never changes an index, but it lets the compiler drop the bounds check.
//!
//! These words are used here:
//!
//! - A *ply* is one move by one side.
//! - A game's *dice* are its seeded random numbers, and a *roll* is one of them.
//! - A *tally* counts how many games had each result.

use std::array;
use std::cell::OnceCell;

use crate::dice::Dice;
use crate::game::{Cell, Cells, Mark, Outcome, Rules};
use crate::play::{GameNumbers, Setup, Tally};

const CELL_COUNT: usize = 9;

/// Holds a set of cells, in which bit `n` stands for cell `n`. It is used as an index into tables.
type CellBits = usize;

/// There are this many different sets of cells.
const SET_COUNT: usize = 1 << CELL_COUNT;

/// The nine cells can be filled in this many different orders, which is 9 factorial.
const ORDER_COUNT: usize = 362_880;

/// The *ending ply* of a game is the index, from 0 to 8, of the move that made its first line. This
/// value stands in for it when the game has no line.
const NO_LINE: usize = CELL_COUNT;

/// Short tables are padded to this length, because a power of two is the cheapest to index.
const PADDED_LENGTH: usize = 16;

/// Plays random games on 3x3 under one set of rules.
pub struct TableGames {
    /// For each set of taken cells, this lists the free cells in ascending order.
    free_cells: Box<[[u8; PADDED_LENGTH]; SET_COUNT]>,
    /// For each set of one side's marks, this says whether they contain a line.
    has_line: Box<[bool; SET_COUNT]>,
    /// This gives the outcome of a game, by the side that started it and then by its ending ply.
    outcomes: [[Outcome; NO_LINE + 1]; 2],
    /// For each order in which the cells can be filled, this gives the ending ply. Only
    /// [`Self::tally`] needs it, so it is built on first use.
    ending_ply_by_order: OnceCell<Vec<u8>>,
}

impl TableGames {
    /// Builds the tables. The rules must be for a 3x3 board.
    pub fn new(rules: Rules) -> Self {
        debug_assert!(rules.is_3x3());
        Self {
            free_cells: Box::new(array::from_fn(list_free_cells)),
            has_line: Box::new(array::from_fn(|marks| contains_line(rules, marks))),
            outcomes: Mark::BOTH.map(|first| outcomes_by_ending_ply(rules, first)),
            ending_ply_by_order: OnceCell::new(),
        }
    }

    /// Plays one game into `moves`, and returns the moves that belong to it and its outcome.
    ///
    /// It fills the whole board, and only then looks for the move that ended the game. A
    /// mispredicted branch would cost more than the spare moves do.
    #[inline]
    pub fn play<'a>(
        &self,
        first: Mark,
        mut dice: Dice,
        moves: &'a mut [Cell; CELL_COUNT],
    ) -> (&'a [Cell], Outcome) {
        // The starter's marks come first, so `ply % 2` is the index of the side to move.
        let mut marks: [CellBits; 2] = [0, 0];
        // Bit `n` is set if the side that made move `n` had a line after it. The lowest bit that is
        // set at the end is then the ending ply.
        let mut plies_with_line: u32 = 1 << NO_LINE;

        for (ply, played) in moves.iter_mut().enumerate() {
            let taken = marks[0] | marks[1];
            let free_cells = &self.free_cells[taken % SET_COUNT];
            let chosen_index = dice.roll().below(CELL_COUNT - ply);
            let cell = usize::from(free_cells[chosen_index]);

            let mover = ply % 2;
            marks[mover] |= 1 << cell;
            let has_line = self.has_line[marks[mover] % SET_COUNT];
            plies_with_line |= bit_if(has_line, ply);
            *played = Cell::new(cell);
        }

        let ending_ply = plies_with_line.trailing_zeros() as usize;
        let move_count = CELL_COUNT.min(ending_ply + 1);
        (&moves[..move_count], self.outcomes[first as usize][ending_ply])
    }

    /// Counts the results of the games that [`Self::play`] would give, without playing them. The
    /// rolls of a game decide the order in which the cells are filled, and a table says how the
    /// game with that order ends.
    pub fn tally(&self, setup: &Setup, numbers: GameNumbers) -> Tally {
        let ending_ply_by_order =
            self.ending_ply_by_order.get_or_init(|| self.build_ending_plies());

        // The games are counted by the side that started, and then by the ending ply.
        let mut game_counts = [[0; PADDED_LENGTH]; 2];
        for number in numbers.iter() {
            let (first, dice) = setup.starter_and_dice(number);
            let ending_ply = usize::from(ending_ply_by_order[roll_order(dice)]);
            game_counts[first as usize][ending_ply % PADDED_LENGTH] += 1;
        }

        let mut tally = Tally::default();
        for first in Mark::BOTH {
            let outcomes = self.outcomes[first as usize];
            let counts = game_counts[first as usize];
            for (outcome, count) in outcomes.into_iter().zip(counts) {
                tally.record_many(outcome, count);
            }
        }
        tally
    }

    /// Returns the ending ply of every order, indexed as [`roll_order`] numbers the orders.
    fn build_ending_plies(&self) -> Vec<u8> {
        let mut ending_plies = vec![NO_LINE as u8; ORDER_COUNT];
        self.fill_ending_plies(&mut ending_plies, 0, 0, 0);
        ending_plies
    }

    /// Fills in the ending plies of all the orders that begin with the same `ply` moves, which left
    /// these marks and no line. Those orders are consecutive, and `ending_plies` is their part of
    /// the table. It divides into one equal part for each cell that can be played next.
    fn fill_ending_plies(
        &self,
        ending_plies: &mut [u8],
        mover_marks: CellBits,
        opponent_marks: CellBits,
        ply: usize,
    ) {
        let free_count = CELL_COUNT - ply;
        if free_count == 0 {
            return;
        }

        let free_cells = &self.free_cells[mover_marks | opponent_marks];
        let parts = ending_plies.chunks_mut(ending_plies.len() / free_count);
        for (part, &cell) in parts.zip(free_cells) {
            let marks_after_move = mover_marks | (1 << cell);
            if self.has_line[marks_after_move] {
                part.fill(ply as u8);
            } else {
                self.fill_ending_plies(part, opponent_marks, marks_after_move, ply + 1);
            }
        }
    }
}

/// Rolls the moves of one game, and returns the number of the order in which they fill the cells.
///
/// The rolls are the digits of that number: the first is one of 9, the next is one of 8, and so on.
/// The last move has only one cell to go to, so it needs no roll.
#[inline]
fn roll_order(mut dice: Dice) -> usize {
    let mut order = 0;
    for ply in 0..CELL_COUNT - 1 {
        let free_count = CELL_COUNT - ply;
        order = order * free_count + dice.roll().below(free_count);
    }
    order
}

/// Returns a number with only bit `index` set if `condition` holds, and otherwise zero. It uses
/// arithmetic in place of an `if`, so that there is no branch.
#[inline]
fn bit_if(condition: bool, index: usize) -> u32 {
    u32::from(condition) << index
}

/// Lists the cells that are not in `taken`, in ascending order, and pads the list with zeros.
fn list_free_cells(taken: CellBits) -> [u8; PADDED_LENGTH] {
    let free = Cells::first_n(CELL_COUNT) - Cells::from_bits(taken as u64);
    let mut list = [0; PADDED_LENGTH];
    for (index, cell) in free.iter().enumerate() {
        list[index] = cell.index() as u8;
    }
    list
}

fn contains_line(rules: Rules, marks: CellBits) -> bool {
    let marks = Cells::from_bits(marks as u64);
    marks.iter().any(|cell| rules.makes_line(&marks, cell))
}

/// Returns the outcome for each ending ply of a game that `first` started.
fn outcomes_by_ending_ply(rules: Rules, first: Mark) -> [Outcome; NO_LINE + 1] {
    array::from_fn(|ply| {
        if ply == NO_LINE {
            return Outcome::Draw;
        }
        let mover = if ply.is_multiple_of(2) { first } else { first.other() };
        rules.outcome_of_line(mover)
    })
}
