//! Finds the lines of a position: those that are complete, those that one more mark would complete,
//! and those that a side could still make.
//!
//! A *run* is an unbroken sequence of one side's marks, and a *line* is a run that is long enough
//! to end the game. A *spot* names a cell of ultimate by its small board and its place within that
//! board.

use super::Position;
use crate::game::geometry::PossibleLine;
use crate::game::small_boards::{LINES_OF_THREE, completing_members, contains, set_members};
use crate::game::{Cell, Cells, Mark, SmallBoards, Spot};

impl Position {
    /// Returns whether `mark` on `cell` would be part of a line that ends the game. The cell may be
    /// free, or may hold that mark already.
    pub fn makes_line(&self, mark: Mark, cell: Cell) -> bool {
        match &self.small_boards {
            Some(boards) => makes_line_of_boards(boards, mark, Spot::from_cell(cell)),
            None => self.rules.makes_line(&self.marks[mark], cell),
        }
    }

    /// Returns the free cells on which `mark` would complete a line.
    pub fn completing_cells(&self, mark: Mark) -> Cells {
        self.free().filter(|cell| self.makes_line(mark, cell))
    }

    /// Returns the free cells on which `mark` would make a fork. After a fork, a side has at least
    /// two cells on which it can complete a line.
    pub fn forks(&self, mark: Mark) -> Cells {
        self.free().filter(|cell| {
            let mut after = *self;
            after.put_mark(mark, cell);
            after.completing_cells(mark).len() >= 2
        })
    }

    /// Returns the marks of one side that are part of a completed line.
    pub fn marks_in_lines(&self, mark: Mark) -> Cells {
        self.marks[mark].filter(|cell| self.makes_line(mark, cell))
    }

    /// Returns the first and the last cell of each line that ended the game. In ultimate they are
    /// the centres of the first and the last small board of the line.
    pub fn line_ends(&self) -> Vec<(Cell, Cell)> {
        let lines = match &self.small_boards {
            Some(boards) => completed_lines_of_boards(boards),
            None => self.completed_lines(),
        };
        lines.into_iter().filter_map(first_and_last).collect()
    }

    /// Returns the cells of each line that the last move of an in-a-row game completed.
    fn completed_lines(&self) -> Vec<Cells> {
        if self.outcome.is_none() {
            return Vec::new();
        }

        let last_mover = self.turn.other();
        let mut completed = Vec::new();
        for line in self.open_lines(last_mover) {
            let free_cells = line.cells & self.free();
            if free_cells.is_empty() {
                completed.push(line.cells);
            }
        }
        completed
    }

    /// Yields the places where `mark` could still make a line, or has made one. It yields nothing
    /// in ultimate, whose lines are made of boards.
    pub fn open_lines(&self, mark: Mark) -> impl Iterator<Item = PossibleLine> + use<> {
        let own_marks = self.marks[mark];
        let opponent_marks = self.marks[mark.other()];
        let is_open = move |line: &PossibleLine| {
            let blocking_marks = line.cells & opponent_marks;
            let spoiling_marks = line.spoilers & own_marks;
            (blocking_marks | spoiling_marks).is_empty()
        };

        let all_lines =
            if self.small_boards.is_some() { None } else { Some(self.rules.possible_lines()) };
        all_lines.into_iter().flatten().filter(is_open)
    }
}

/// Returns whether `mark` on `spot` would win its small board, and that board would be part of a
/// line of boards.
#[inline]
fn makes_line_of_boards(boards: &SmallBoards, mark: Mark, spot: Spot) -> bool {
    if boards.winner_of(spot.board) == Some(mark.other()) {
        return false;
    }

    let places_that_win_the_board = completing_members(boards.marks(mark, spot.board));
    if !contains(places_that_win_the_board, spot.place) {
        return false;
    }

    let boards_that_win_the_game = completing_members(boards.won_boards(mark));
    contains(boards_that_win_the_game, spot.board)
}

/// Returns each line of small boards that one side has won, as the centre cells of its boards.
fn completed_lines_of_boards(boards: &SmallBoards) -> Vec<Cells> {
    let mut completed = Vec::new();
    for line in LINES_OF_THREE {
        let is_won_by = |mark| boards.won_boards(mark) & line == line;
        if is_won_by(Mark::X) || is_won_by(Mark::O) {
            let centres = set_members(line).map(|board| Spot::centre_of(board).cell());
            completed.push(centres.collect());
        }
    }
    completed
}

/// Returns the cells with the lowest and the highest number, or `None` if the set is empty.
fn first_and_last(cells: Cells) -> Option<(Cell, Cell)> {
    let first = cells.iter().next()?;
    let last = cells.iter().last()?;
    Some((first, last))
}
