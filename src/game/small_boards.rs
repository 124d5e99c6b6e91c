//! Implements the rules of ultimate tic-tac-toe, in which nine small boards form a large one.
//!
//! Three marks in a row win a small board, and three small boards in a row win the game. A board
//! that is won or full is *closed*, and the others are *open*. The place of a move within its board
//! names the board in which the opponent must play next, which is the *target*. If that board is
//! closed, the opponent has a *free move*, and may play in any open board.
//!
//! The boards, and the *places* within each board, are both numbered like this:
//!
//! ```text
//! 6 7 8
//! 3 4 5
//! 0 1 2
//! ```

use std::cmp::Ordering;

use super::{BySide, Cell, Cells, Mark, Outcome, set_bits};

/// Holds a set of small boards, or a set of places within one board. Bit `n` stands for number `n`.
/// When such a set is written in octal, each digit is one row, and the top row comes first.
pub type SetOfNine = u16;

/// This set contains all nine boards, or all nine places.
pub const ALL_NINE: SetOfNine = 0o777;

/// There are this many different sets of boards or places.
pub const SET_COUNT: usize = 1 << 9;

/// These sets are the three rows, the three columns and the two diagonals of a 3x3 grid.
pub const LINES_OF_THREE: [SetOfNine; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// This table holds the answers of [`completing_members`] and [`has_line`] for every set, because
/// both are called in hot loops. The low nine bits of an entry are the completing places, and the
/// next bit is [`HAS_LINE`].
static LINE_TABLE: [u16; SET_COUNT] = build_line_table();

/// This bit of an entry in [`LINE_TABLE`] says that the set contains a whole line.
const HAS_LINE: u16 = 1 << 9;

// These two functions use `while`, because a `const fn` cannot contain a `for` loop.
const fn build_line_table() -> [u16; SET_COUNT] {
    let mut table = [0; SET_COUNT];
    let mut set = 0;
    while set < SET_COUNT {
        table[set] = line_table_entry(set as SetOfNine);
        set += 1;
    }
    table
}

const fn line_table_entry(set: SetOfNine) -> u16 {
    let mut entry = 0;
    let mut index = 0;
    while index < LINES_OF_THREE.len() {
        let line = LINES_OF_THREE[index];
        let missing = line & !set;
        if missing == 0 {
            entry |= line | HAS_LINE;
        } else if missing.count_ones() == 1 {
            entry |= missing;
        }
        index += 1;
    }
    entry
}

#[inline]
fn look_up_lines(set: SetOfNine) -> u16 {
    // The mask proves to the compiler that the index is in range, which removes the bounds check.
    LINE_TABLE[usize::from(set & ALL_NINE)]
}

/// Returns whether a set of places or boards contains three in a row.
#[inline]
pub fn has_line(set: SetOfNine) -> bool {
    look_up_lines(set) & HAS_LINE != 0
}

/// Returns the places or boards that make three in a row with two members of `set`. That includes
/// the members of any line that the set contains already.
#[inline]
pub fn completing_members(set: SetOfNine) -> SetOfNine {
    look_up_lines(set) & ALL_NINE
}

/// Returns whether a set contains the board or place with this number.
#[inline]
pub const fn contains(set: SetOfNine, number: usize) -> bool {
    (set >> number) & 1 == 1
}

/// Yields the numbers of the boards or places in a set, lowest first.
pub fn set_members(set: SetOfNine) -> impl Iterator<Item = usize> {
    set_bits(set.into()).map(|number| number as usize)
}

/// Returns the set of only `board` if `condition` holds, and otherwise the empty set. It uses
/// arithmetic in place of an `if`, because a search cannot afford a mispredicted branch on each
/// move.
#[inline]
fn board_if(condition: bool, board: usize) -> SetOfNine {
    u16::from(condition) << board
}

/// Returns the outcome of a game that has ended, given the boards that each side won. If neither
/// side has a line of boards the game is a draw, unless `most_boards` gives it to the side that won
/// more of them.
pub fn final_outcome(won: BySide<SetOfNine>, most_boards: bool) -> Outcome {
    for mark in Mark::BOTH {
        if has_line(won[mark]) {
            return Outcome::win_for(mark);
        }
    }
    if !most_boards {
        return Outcome::Draw;
    }

    let x_boards = won[Mark::X].count_ones();
    let o_boards = won[Mark::O].count_ones();
    match x_boards.cmp(&o_boards) {
        Ordering::Greater => Outcome::XWins,
        Ordering::Less => Outcome::OWins,
        Ordering::Equal => Outcome::Draw,
    }
}

/// Names a cell of ultimate's 9x9 board by its small board and its place within that board. Both
/// are numbered 0 to 8 from the bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub board: usize,
    pub place: usize,
}

impl Spot {
    /// Returns the small board and the place of a cell of the 9x9 board.
    pub const fn from_cell(cell: Cell) -> Self {
        let column = cell.index() % 9;
        let row = cell.index() / 9;

        let board = (row / 3) * 3 + column / 3;
        let place = (row % 3) * 3 + column % 3;
        Self { board, place }
    }

    /// Returns the middle place of a small board.
    pub const fn centre_of(board: usize) -> Self {
        Self { board, place: 4 }
    }

    /// Returns the cell of the 9x9 board that this spot names.
    pub const fn cell(self) -> Cell {
        let column = (self.board % 3) * 3 + self.place % 3;
        let row = (self.board / 3) * 3 + self.place / 3;
        Cell::new(row * 9 + column)
    }
}

/// Holds the state of a game of ultimate, board by board: the marks, the boards that are won or
/// full, and the board in which the next move must be made. It does not know whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SmallBoards {
    /// These are the places that each side holds in each of the nine boards.
    marks: BySide<[SetOfNine; 9]>,
    /// These are the boards that each side has won.
    won: BySide<SetOfNine>,
    /// These are the boards that are won or full.
    closed: SetOfNine,
    /// The next move must be made in this board. With `None`, any open board will do.
    target_board: Option<u8>,
}

impl SmallBoards {
    /// Sorts the marks of a 9x9 board into small boards, and lets the next move go in any open
    /// board. It returns `None` if both sides have a line in the same small board.
    pub fn from_marks(marks: BySide<Cells>) -> Option<Self> {
        let mut boards = Self::default();
        for mark in Mark::BOTH {
            for cell in marks[mark] {
                boards.play(mark, Spot::from_cell(cell));
            }
        }
        boards.target_board = None;

        let won_by_both = boards.won[Mark::X] & boards.won[Mark::O];
        if won_by_both == 0 { Some(boards) } else { None }
    }

    /// Returns the same boards with the next move to be made in `board`, or `None` if there is no
    /// open board with that number.
    pub fn with_target(self, board: usize) -> Option<Self> {
        let is_open_board = board < 9 && contains(self.open_boards(), board);
        if !is_open_board {
            return None;
        }
        Some(Self { target_board: Some(board as u8), ..self })
    }

    /// Returns the places that `mark` holds in one board.
    pub fn marks(&self, mark: Mark, board: usize) -> SetOfNine {
        self.marks[mark][board]
    }

    /// Returns the boards that `mark` has won.
    pub fn won_boards(&self, mark: Mark) -> SetOfNine {
        self.won[mark]
    }

    /// Returns the side that has won a board, if either has.
    pub fn winner_of(&self, board: usize) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| contains(self.won[mark], board))
    }

    /// Returns the boards that are neither won nor full.
    pub const fn open_boards(&self) -> SetOfNine {
        ALL_NINE & !self.closed
    }

    /// Returns the board in which the next move must be made, or `None` if any open board will do.
    pub fn target_board(&self) -> Option<usize> {
        self.target_board.map(usize::from)
    }

    /// Returns the boards in which the next move may be made.
    pub fn playable_boards(&self) -> SetOfNine {
        match self.target_board {
            Some(target) => 1 << target,
            None => self.open_boards(),
        }
    }

    /// Returns the places of one board that hold no mark, even if the board is won.
    pub fn free_places(&self, board: usize) -> SetOfNine {
        let taken = self.marks[Mark::X][board] | self.marks[Mark::O][board];
        ALL_NINE & !taken
    }

    /// Returns the free places on which `mark` would win a board. The board must be open.
    pub fn winning_places(&self, mark: Mark, board: usize) -> SetOfNine {
        completing_members(self.marks[mark][board]) & self.free_places(board)
    }

    /// Yields the legal moves, board by board. It does not check whether the game is over.
    pub fn moves(&self) -> impl Iterator<Item = Spot> {
        set_members(self.playable_boards()).flat_map(|board| self.free_spots(board))
    }

    #[inline]
    fn free_spots(&self, board: usize) -> impl Iterator<Item = Spot> {
        set_members(self.free_places(board)).map(move |place| Spot { board, place })
    }

    /// Returns a legal move with which `mark` would complete a line of boards, if there is one.
    pub fn winning_move(&self, mark: Mark) -> Option<Spot> {
        let boards_that_win_the_game = completing_members(self.won[mark]);
        for board in set_members(boards_that_win_the_game & self.playable_boards()) {
            if let Some(place) = set_members(self.winning_places(mark, board)).next() {
                return Some(Spot { board, place });
            }
        }
        None
    }

    /// Puts a mark on a free spot, closes its board if that is now won or full, and sets the target
    /// for the next move.
    #[inline]
    pub fn play(&mut self, mark: Mark, Spot { board, place }: Spot) {
        self.marks[mark][board] |= 1 << place;

        let is_won = has_line(self.marks[mark][board]);
        self.won[mark] |= board_if(is_won, board);

        // `|` is used because `||` would be a branch.
        let is_full = self.free_places(board) == 0;
        self.closed |= board_if(is_won | is_full, board);

        let next_board = place;
        self.target_board =
            if contains(self.closed, next_board) { None } else { Some(next_board as u8) };
    }

    /// Returns the outcome if the move that `last_mover` has just made ended the game. With
    /// `most_boards`, a game that ends with no line of boards goes to the side that won more
    /// boards.
    #[inline]
    pub fn outcome(&self, last_mover: Mark, most_boards: bool) -> Option<Outcome> {
        let is_over = has_line(self.won[last_mover]) || self.closed == ALL_NINE;
        if is_over { Some(final_outcome(self.won, most_boards)) } else { None }
    }
}

#[cfg(test)]
mod tests;
