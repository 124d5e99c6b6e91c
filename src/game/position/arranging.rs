//! A position from its marks alone, if a game can reach them.

use itertools::Itertools;

use super::Position;
use crate::game::small_boards::{has_line, members};
use crate::game::{BySide, Cells, Mark, Outcome, Rules, board_name};

/// Why no game can lead to an arrangement of marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreachable {
    #[error("X has {x} marks and O has {o}, but the counts can differ by one at most")]
    Counts { x: usize, o: usize },
    #[error("both sides have a line, but a game ends at the first")]
    BothHaveLines,
    #[error("a move was made after {0}'s line ended the game")]
    MoveAfterLine(Mark),
    #[error("both sides have a line on one small board")]
    BothWonABoard,
    #[error("there is no open board {0} to play in")]
    NoSuchTarget(usize),
    #[error("no game of ultimate reaches it: too few marks answer those that send a side to {}. Its boards may be written one by one, where we write the nine rows, top row first. Or @ may count the boards from the top, where we count from 0 at the bottom left", board_name(*.0))]
    Unanswered(usize),
    #[error("its last move sent {} to {}, so the move is not free: add @{}", .0, board_name(*.1), .1)]
    NotFree(Mark, usize),
}

impl Position {
    /// Checks that a game can reach these marks. Either side may have started it, so
    /// `turn_if_open` says who moves when the counts are equal.
    pub fn arrange(
        rules: Rules,
        marks: BySide<Cells>,
        turn_if_open: Mark,
    ) -> Result<Self, Unreachable> {
        let (x, o) = (marks[Mark::X].len(), marks[Mark::O].len());
        let turn = match x as isize - o as isize {
            0 => turn_if_open,
            1 => Mark::O,
            -1 => Mark::X,
            _ => return Err(Unreachable::Counts { x, o }),
        };
        let mut position = Self::unfinished(rules, marks, turn);
        if rules.is_ultimate() {
            let boards = position.boards.ok_or(Unreachable::BothWonABoard)?;
            position.outcome = match Mark::BOTH.map(|mark| has_line(boards.won(mark))) {
                [true, true] => return Err(Unreachable::BothHaveLines),
                [true, false] => boards.outcome(Mark::X, rules.most_boards()),
                [false, _] => boards.outcome(Mark::O, rules.most_boards()),
            };
            return Ok(position);
        }
        let lined = Mark::BOTH.map(|mark| !position.in_lines(mark).is_empty());
        let last_mover = match lined {
            [true, true] => return Err(Unreachable::BothHaveLines),
            [true, false] => Mark::X,
            [false, true] => Mark::O,
            [false, false] => {
                position.outcome = (position.free_count == 0).then_some(Outcome::Draw);
                return Ok(position);
            }
        };
        let made_every_line = |cell| {
            let mut before = position;
            before.marks[last_mover].remove(cell);
            before.in_lines(last_mover).is_empty()
        };
        let moved_last = x == o || turn != last_mover;
        if !moved_last || !position.in_lines(last_mover).iter().any(made_every_line) {
            return Err(Unreachable::MoveAfterLine(last_mover));
        }
        position.turn = last_mover.other();
        position.outcome = Some(rules.outcome_of_line(last_mover));
        Ok(position)
    }

    /// In ultimate, each mark sends the other side to a board, and while that board is open each must have been
    /// answered there, but for the last. Nearly every position that is written another way fails this count.
    pub fn check_answers(&self) -> Result<(), Unreachable> {
        let Some(boards) = &self.boards else { return Ok(()) };
        let mut unanswered = Vec::new();
        for (board, side) in members(boards.open()).cartesian_product(Mark::BOTH) {
            let sent =
                (0..9).filter(|&from| boards.marks(side.other(), from) >> board & 1 == 1).count();
            let answered = boards.marks(side, board).count_ones() as usize
                + usize::from(self.target() == Some(board));
            unanswered.extend(std::iter::repeat_n((side, board), sent.saturating_sub(answered)));
        }
        match unanswered[..] {
            [] => Ok(()),
            [_] if self.outcome.is_some() => Ok(()),
            [(side, board)] if self.target().is_none() => Err(Unreachable::NotFree(side, board)),
            [(_, board), ..] => Err(Unreachable::Unanswered(board)),
        }
    }

    /// The same marks, with the next move to be made in this small board.
    pub fn sent_to(self, board: usize) -> Result<Self, Unreachable> {
        let boards = self.boards.and_then(|boards| boards.with_target(board));
        Ok(Self { boards: Some(boards.ok_or(Unreachable::NoSuchTarget(board))?), ..self })
    }
}
