//! Builds a position from its marks alone, and checks that a game could have reached them.
//!
//! These words are used here:
//!
//! - In ultimate, a *place* is a cell within one of the nine small boards.
//! - In ultimate, the *target* is the small board in which the next move must be made.
//! - A small board is *closed* once it is won or full, and until then it is *open*.

use super::Position;
use crate::game::small_boards::{contains, has_line, set_members};
use crate::game::{BySide, Cell, Cells, Mark, Outcome, Rules, SmallBoards, board_name};

/// Says why no game can lead to an arrangement of marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreachable {
    #[error("X has {x} marks and O has {o}, but the counts can differ by one at most")]
    Counts { x: usize, o: usize },
    #[error("both sides have a line, but a game ends as soon as one side has a line")]
    BothHaveLines,
    #[error("a move was made after {0}'s line ended the game")]
    MoveAfterLine(Mark),
    #[error("both sides have a line on one small board")]
    BothWonABoard,
    #[error("there is no open board {board} to play in")]
    NoSuchTarget { board: usize },
    /// In ultimate, a side was sent to this small board more often than it has played there.
    #[error(
        "no game of ultimate reaches it: too few marks answer those that send a side to {}. \
         Its boards may be written one by one, where we write the nine rows, top row first. \
         Or @ may count the boards from the top, where we count from 0 at the bottom left",
        board_name(*.board)
    )]
    Unanswered { board: usize },
    /// In ultimate, the position names no board to play in, but its last move must have sent `side`
    /// to `board`.
    #[error(
        "its last move sent {side} to {}, so the move is not free: add @{board}",
        board_name(*.board)
    )]
    MissingTarget { side: Mark, board: usize },
}

/// Stands for a move of ultimate that `side` was sent to make in `board`, and has not made.
#[derive(Clone, Copy)]
struct MissingAnswer {
    side: Mark,
    board: usize,
}

impl Position {
    /// Builds the position with these marks, if a game can reach them, and works out the turn and
    /// the outcome. Either side may have started the game, so `turn_if_equal` says who moves when
    /// both have the same number of marks.
    pub fn from_reachable_marks(
        rules: Rules,
        marks: BySide<Cells>,
        turn_if_equal: Mark,
    ) -> Result<Self, Unreachable> {
        let turn = side_with_fewer_marks(marks)?.unwrap_or(turn_if_equal);
        let position = Self::from_marks_unchecked(rules, marks, turn);

        if rules.is_ultimate() {
            position.with_outcome_of_ultimate()
        } else {
            position.with_outcome_of_lines()
        }
    }

    /// Fills in the outcome of a position of ultimate that was built from its marks.
    fn with_outcome_of_ultimate(mut self) -> Result<Self, Unreachable> {
        let Some(boards) = self.small_boards else {
            return Err(Unreachable::BothWonABoard);
        };

        let winner = only_side_with_a_line(|mark| has_line(boards.won_boards(mark)))?;
        // If neither side has a line of boards, the outcome is the same whoever moved last.
        let last_mover = winner.unwrap_or(Mark::O);
        self.outcome = boards.outcome(last_mover, self.rules.most_boards_wins());
        Ok(self)
    }

    /// Fills in the outcome of an in-a-row position that was built from its marks. If a side has a
    /// line, this checks that the last move of the game could have made it.
    fn with_outcome_of_lines(mut self) -> Result<Self, Unreachable> {
        let Some(line_maker) = only_side_with_a_line(|mark| self.has_a_line(mark))? else {
            if self.free_count == 0 {
                self.outcome = Some(Outcome::Draw);
            }
            return Ok(self);
        };

        let could_have_moved_last =
            self.marks[line_maker].len() >= self.marks[line_maker.other()].len();
        let one_move_made_every_line = self
            .marks_in_lines(line_maker)
            .iter()
            .any(|cell| self.every_line_needs(line_maker, cell));
        if !could_have_moved_last || !one_move_made_every_line {
            return Err(Unreachable::MoveAfterLine(line_maker));
        }

        self.turn = line_maker.other();
        self.outcome = Some(self.rules.outcome_of_line(line_maker));
        Ok(self)
    }

    fn has_a_line(&self, mark: Mark) -> bool {
        !self.marks_in_lines(mark).is_empty()
    }

    /// Returns whether this side would have no line at all without its mark on `cell`.
    fn every_line_needs(&self, mark: Mark, cell: Cell) -> bool {
        let mut without_cell = *self;
        without_cell.marks[mark].remove(cell);
        !without_cell.has_a_line(mark)
    }

    /// Checks that the marks of a position of ultimate fit together. Any other game passes.
    ///
    /// Each mark sends the other side to a small board. If that board is still open, the other side
    /// must have answered with a mark there, unless the mark was the last move. Nearly every
    /// position that was written in another program's order fails this count.
    pub fn check_answers(&self) -> Result<(), Unreachable> {
        let Some(boards) = &self.small_boards else {
            return Ok(());
        };
        let missing = self.missing_answers(boards);
        let Some(&MissingAnswer { side, board }) = missing.first() else {
            return Ok(());
        };

        let only_last_move_is_unanswered = missing.len() == 1;
        if only_last_move_is_unanswered && self.outcome.is_some() {
            Ok(())
        } else if only_last_move_is_unanswered && self.target_board().is_none() {
            Err(Unreachable::MissingTarget { side, board })
        } else {
            Err(Unreachable::Unanswered { board })
        }
    }

    /// Lists each time that a side was sent to a board that is still open, and has no mark there to
    /// show for it. The move that is about to be made in the target board counts as an answer.
    fn missing_answers(&self, boards: &SmallBoards) -> Vec<MissingAnswer> {
        let mut missing = Vec::new();
        for board in set_members(boards.open_boards()) {
            for side in Mark::BOTH {
                let mut answers = boards.marks(side, board).count_ones() as usize;
                if self.target_board() == Some(board) {
                    answers += 1;
                }

                let shortfall = times_sent_to(boards, side, board).saturating_sub(answers);
                for _ in 0..shortfall {
                    missing.push(MissingAnswer { side, board });
                }
            }
        }
        missing
    }

    /// Returns the same position of ultimate, with the next move to be made in this small board.
    pub fn with_target(mut self, board: usize) -> Result<Self, Unreachable> {
        let targeted = self.small_boards.and_then(|boards| boards.with_target(board));
        if targeted.is_none() {
            return Err(Unreachable::NoSuchTarget { board });
        }
        self.small_boards = targeted;
        Ok(self)
    }
}

/// Returns the side that has one mark fewer, and so must move next, or `None` if the counts are
/// equal. A larger difference is an error.
fn side_with_fewer_marks(marks: BySide<Cells>) -> Result<Option<Mark>, Unreachable> {
    let x = marks[Mark::X].len();
    let o = marks[Mark::O].len();
    if x == o {
        Ok(None)
    } else if x + 1 == o {
        Ok(Some(Mark::X))
    } else if o + 1 == x {
        Ok(Some(Mark::O))
    } else {
        Err(Unreachable::Counts { x, o })
    }
}

/// Returns the side that has a line, or `None` if neither has. It is an error if both have.
fn only_side_with_a_line(has_a_line: impl Fn(Mark) -> bool) -> Result<Option<Mark>, Unreachable> {
    match (has_a_line(Mark::X), has_a_line(Mark::O)) {
        (true, true) => Err(Unreachable::BothHaveLines),
        (true, false) => Ok(Some(Mark::X)),
        (false, true) => Ok(Some(Mark::O)),
        (false, false) => Ok(None),
    }
}

/// Counts the opponent's marks that sent `side` to the small board `target`. They are the marks
/// whose place, in any small board, has the same number as `target`.
fn times_sent_to(boards: &SmallBoards, side: Mark, target: usize) -> usize {
    let opponent = side.other();
    (0..9).filter(|&board| contains(boards.marks(opponent, board), target)).count()
}
