//! Defines a position: the marks on a board, whose turn it is, and whether the game is over.
//!
//! This file makes positions and plays moves. The submodules add more methods to [`Position`].
//!
//! These words are used here:
//!
//! - In ultimate, a *place* is a cell within one of the nine small boards.
//! - In ultimate, the *target* is the small board in which the next move must be made.
//! - A small board is *closed* once it is won or full, and until then it is *open*.

mod arranging;
mod lines;
mod symmetry;

use super::small_boards::contains;
use super::{BySide, Cell, Cells, Mark, Outcome, Rules, SmallBoards, Spot, board_name};

pub use arranging::Unreachable;

/// [`Position::pack`] gives this many bits to the marks of each side.
const PACKED_BITS_PER_SIDE: usize = 16;

/// Holds the state of the board at one moment. It does not remember the moves that led there, and
/// it is cheap to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    marks: BySide<Cells>,
    free_count: u16,
    turn: Mark,
    /// This is `None` while the game goes on.
    outcome: Option<Outcome>,
    /// Only ultimate has small boards. They hold the same marks again, board by board.
    small_boards: Option<SmallBoards>,
}

/// Says why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("there is no cell {cell}; the cells are 0 to {last}")]
    OffBoard { cell: Cell, last: usize },
    #[error("cell {cell} is taken by {by}")]
    Taken { cell: Cell, by: Mark },
    /// In ultimate, the move had to be made in the small board with this number, and was not.
    #[error("the move must be made in {} (board {})", board_name(*.0), .0)]
    WrongBoard(usize),
    /// In ultimate, the move was made in the small board with this number, which is won or full.
    #[error("{} is closed; play in any open board", board_name(*.0))]
    ClosedBoard(usize),
}

// Making a position.
impl Position {
    /// Returns the empty board, with `first` to move.
    pub fn new(rules: Rules, first: Mark) -> Self {
        Self::from_marks_unchecked(rules, BySide::default(), first)
    }

    /// Returns a position with these marks in which the game goes on. Nothing checks that a game
    /// could reach the marks, or that they hold no line. [`Self::from_reachable_marks`] does check.
    pub fn from_marks_unchecked(rules: Rules, marks: BySide<Cells>, turn: Mark) -> Self {
        let taken = marks[Mark::X] | marks[Mark::O];
        let free_count = (rules.cell_count() - taken.len()) as u16;
        let small_boards = if rules.is_ultimate() { SmallBoards::from_marks(marks) } else { None };
        Self { rules, marks, free_count, turn, outcome: None, small_boards }
    }

    /// Packs the marks into one number, with those of the side to move in the low 16 bits and the
    /// opponent's in the high 16. The position must be unfinished and have at most 16 cells.
    pub fn pack(&self) -> u32 {
        debug_assert!(self.rules.cell_count() <= PACKED_BITS_PER_SIDE);
        debug_assert!(self.outcome.is_none());

        let mover_bits = self.marks[self.turn].bits();
        let opponent_bits = self.marks[self.turn.other()].bits();
        (mover_bits | (opponent_bits << PACKED_BITS_PER_SIDE)) as u32
    }

    /// Rebuilds a position from the number that [`Self::pack`] returned for it.
    pub fn unpack(rules: Rules, packed: u32, turn: Mark) -> Self {
        let mover_bits = packed % (1 << PACKED_BITS_PER_SIDE);
        let opponent_bits = packed >> PACKED_BITS_PER_SIDE;

        let marks = BySide::from_fn(|mark| {
            let bits = if mark == turn { mover_bits } else { opponent_bits };
            Cells::from_bits(bits.into())
        });
        Self::from_marks_unchecked(rules, marks, turn)
    }
}

// Looking at a position.
impl Position {
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the side to move.
    pub const fn turn(&self) -> Mark {
        self.turn
    }

    /// Returns the result, or `None` while the game goes on.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Returns the cells that hold this side's marks.
    pub fn marks(&self, mark: Mark) -> Cells {
        self.marks[mark]
    }

    /// Returns the mark on a cell, or `None` if the cell is free.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.marks[mark].contains(cell))
    }

    /// Returns the cells that hold a mark of either side.
    pub fn taken(&self) -> Cells {
        self.marks[Mark::X] | self.marks[Mark::O]
    }

    /// Returns the cells that hold no mark. In ultimate, not all of them are legal moves.
    pub fn free(&self) -> Cells {
        self.rules.cells() - self.taken()
    }

    pub const fn free_count(&self) -> usize {
        self.free_count as usize
    }

    /// Narrows `candidates` to those that touch a mark, or that touch the centre if the board is
    /// empty. It returns all the candidates if none of them does, or if the board is too small for
    /// any cell to be far from the play.
    pub fn near_the_marks(&self, candidates: Cells) -> Cells {
        if !self.rules.is_roomy() {
            return candidates;
        }

        let mut centres_of_play = self.taken();
        if centres_of_play.is_empty() {
            centres_of_play.insert(self.rules.centre());
        }

        let nearby = candidates & self.rules.neighbours_of(centres_of_play);
        if nearby.is_empty() { candidates } else { nearby }
    }

    /// Returns the small boards of a position of ultimate, or `None` in any other game.
    pub const fn small_boards(&self) -> Option<&SmallBoards> {
        self.small_boards.as_ref()
    }

    /// Returns the small board in which the next move of ultimate must be made. It returns `None`
    /// if any open board will do, if the game is over, and in any other game.
    pub fn target_board(&self) -> Option<usize> {
        if self.outcome.is_some() {
            return None;
        }
        self.small_boards()?.target_board()
    }

    /// Returns whether the side to move would win a small board of ultimate by playing `cell`.
    pub fn wins_small_board(&self, cell: Cell) -> bool {
        let Some(boards_before) = self.small_boards() else {
            return false;
        };

        let mut boards_after = *boards_before;
        boards_after.play(self.turn, Spot::from_cell(cell));
        boards_after.won_boards(self.turn) != boards_before.won_boards(self.turn)
    }

    /// Says who moves next, as in `X to move`. In ultimate it also says where, as in
    /// `X to move in the centre board`.
    pub fn describe_turn(&self) -> String {
        match self.describe_target_board() {
            Some(board) => format!("{} to move in {board}", self.turn),
            None => format!("{} to move", self.turn),
        }
    }

    /// Says where the next move of ultimate must go, as in `the centre board` or `any open board`.
    /// It returns `None` if the game is over, and in any other game.
    pub fn describe_target_board(&self) -> Option<String> {
        if self.outcome.is_some() {
            return None;
        }
        let boards = self.small_boards()?;
        Some(self.rules.labels().describe_board(boards.target_board()))
    }
}

// Playing a move.
impl Position {
    /// Returns the cells that the side to move may play. There are none once the game is over.
    pub fn legal_moves(&self) -> Cells {
        if self.outcome.is_some() {
            return Cells::NONE;
        }
        match &self.small_boards {
            Some(boards) => boards.moves().map(Spot::cell).collect(),
            None => self.free(),
        }
    }

    /// Checks that the side to move may play `cell`, and otherwise says why not.
    pub fn check_move(&self, cell: Cell) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        }
        if cell.index() >= self.rules.cell_count() {
            return Err(IllegalMove::OffBoard { cell, last: self.rules.cell_count() - 1 });
        }
        if let Some(boards) = &self.small_boards {
            check_small_board(boards, Spot::from_cell(cell).board)?;
        }
        if let Some(by) = self.mark_at(cell) {
            return Err(IllegalMove::Taken { cell, by });
        }
        Ok(())
    }

    /// Plays a move that is known to be legal. A move from outside must pass [`Self::check_move`] first.
    pub fn play(&mut self, cell: Cell) {
        debug_assert_eq!(self.check_move(cell), Ok(()));
        let mover = self.turn;
        self.put_mark(mover, cell);

        if let Some(boards) = &self.small_boards {
            self.outcome = boards.outcome(mover, self.rules.most_boards_wins());
        } else if self.rules.makes_line(&self.marks[mover], cell) {
            self.outcome = Some(self.rules.outcome_of_line(mover));
        } else if self.free_count == 0 {
            self.outcome = Some(Outcome::Draw);
        }

        self.turn = mover.other();
    }

    /// Returns the position after a move that is known to be legal.
    pub fn after(mut self, cell: Cell) -> Self {
        self.play(cell);
        self
    }

    /// Puts a mark on a free cell, and leaves the turn and the outcome as they are. This is the
    /// only way in which a mark is added, so that ultimate's small boards stay in step.
    #[inline]
    fn put_mark(&mut self, mark: Mark, cell: Cell) {
        self.marks[mark].insert(cell);
        self.free_count -= 1;
        if let Some(boards) = &mut self.small_boards {
            boards.play(mark, Spot::from_cell(cell));
        }
    }
}

/// Checks that the next move of ultimate may be made in the small board with this number.
#[inline]
fn check_small_board(boards: &SmallBoards, board: usize) -> Result<(), IllegalMove> {
    if contains(boards.playable_boards(), board) {
        return Ok(());
    }
    match boards.target_board() {
        Some(target) => Err(IllegalMove::WrongBoard(target)),
        None => Err(IllegalMove::ClosedBoard(board)),
    }
}

#[cfg(test)]
mod tests;
