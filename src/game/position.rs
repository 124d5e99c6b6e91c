//! The marks on a board, whose turn it is, and whether the game is over.

use itertools::Itertools;

use super::geometry::Run;
use super::{BySide, Cell, Cells, Mark, Outcome, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    marks: BySide<Cells>,
    free_count: u16,
    turn: Mark,
    outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("there is no cell {cell}; the cells are 0 to {last}")]
    OffBoard { cell: Cell, last: usize },
    #[error("cell {cell} is taken by {by}")]
    Taken { cell: Cell, by: Mark },
}

/// Why no game can lead to an arrangement of marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreachable {
    #[error("X has {x} marks and O has {o}, but the counts can differ by one at most")]
    Counts { x: usize, o: usize },
    #[error("both sides have a line, but a game ends at the first")]
    BothHaveLines,
    #[error("a move was made after {0}'s line ended the game")]
    MoveAfterLine(Mark),
}

impl Position {
    pub fn new(rules: Rules, first: Mark) -> Self {
        Self::unfinished(rules, BySide::default(), first)
    }

    /// Takes the marks on trust: nothing says that a game could reach them.
    pub fn unfinished(rules: Rules, marks: BySide<Cells>, turn: Mark) -> Self {
        let free_count = (rules.cell_count() - (marks[Mark::X] | marks[Mark::O]).len()) as u16;
        Self { rules, marks, free_count, turn, outcome: None }
    }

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

    /// The marks of an unfinished position of up to 16 cells, the mover's in the low half.
    pub fn pack(&self) -> u32 {
        debug_assert!(self.rules.cell_count() <= 16 && self.outcome.is_none());
        (self.marks[self.turn].bits() | self.marks[self.turn.other()].bits() << 16) as u32
    }

    /// The reverse of [`Self::pack`].
    pub fn unpack(rules: Rules, packed: u32, turn: Mark) -> Self {
        let half = |mark| if mark == turn { packed & 0xffff } else { packed >> 16 };
        Self::unfinished(rules, BySide::from_fn(|mark| Cells::from_bits(half(mark).into())), turn)
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn turn(&self) -> Mark {
        self.turn
    }

    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn marks(&self, mark: Mark) -> Cells {
        self.marks[mark]
    }

    pub fn taken(&self) -> Cells {
        self.marks[Mark::X] | self.marks[Mark::O]
    }

    pub fn free(&self) -> Cells {
        self.rules.cells() - self.taken()
    }

    pub fn legal_moves(&self) -> Cells {
        if self.outcome.is_some() { Cells::NONE } else { self.free() }
    }

    pub const fn free_count(&self) -> usize {
        self.free_count as usize
    }

    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.marks[mark].contains(cell))
    }

    /// Whether `mark` on `cell` would stand in a line. Only the lines through it are checked.
    pub fn makes_line(&self, mark: Mark, cell: Cell) -> bool {
        self.rules.makes_line(&self.marks[mark], cell)
    }

    /// The free cells where `mark` would complete a line.
    pub fn completing(&self, mark: Mark) -> Cells {
        self.free().filter(|cell| self.makes_line(mark, cell))
    }

    /// The free cells where `mark` would leave itself two ways to complete a line.
    pub fn forks(&self, mark: Mark) -> Cells {
        self.free().filter(|cell| {
            let mut next = *self;
            next.marks[mark].insert(cell);
            next.completing(mark).len() > 1
        })
    }

    /// The marks of one side that stand in a completed line.
    pub fn in_lines(&self, mark: Mark) -> Cells {
        self.marks[mark].filter(|cell| self.makes_line(mark, cell))
    }

    /// The first and last cell of each line that ended the game.
    pub fn line_ends(&self) -> Vec<(Cell, Cell)> {
        let runs = self.outcome.into_iter().flat_map(|_| self.open_lines(self.turn.other()));
        let complete = runs.filter(|run| (run.cells & self.free()).is_empty());
        complete.filter_map(|run| run.cells.iter().minmax().into_option()).collect()
    }

    /// The lines that `mark` could still complete.
    pub fn open_lines(&self, mark: Mark) -> impl Iterator<Item = Run> + use<> {
        let (own, other) = (self.marks[mark], self.marks[mark.other()]);
        self.rules.lines().filter(move |line| (line.cells & other | line.spoilers & own).is_empty())
    }

    /// On a roomy board, those of `cells` that touch a mark, or the centre before the first move.
    /// If there are none, all of them.
    pub fn near_the_marks(&self, cells: Cells) -> Cells {
        let play = || self.rules.around(self.taken().or_else(|| self.rules.centre().into()));
        if self.rules.is_roomy() { (play() & cells).or_else(|| cells) } else { cells }
    }

    /// The symmetries of the board that leave every mark as it is.
    pub fn symmetries(&self) -> impl Iterator<Item = usize> {
        let keeps =
            move |cell, turn| self.mark_at(self.rules.turned(cell, turn)) == self.mark_at(cell);
        (0..8).filter(move |&turn| self.taken().iter().all(|cell| keeps(cell, turn)))
    }

    pub fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            Err(IllegalMove::GameOver)
        } else if cell.index() >= self.rules.cell_count() {
            Err(IllegalMove::OffBoard { cell, last: self.rules.cell_count() - 1 })
        } else if let Some(by) = self.mark_at(cell) {
            Err(IllegalMove::Taken { cell, by })
        } else {
            Ok(())
        }
    }

    /// Plays a move that is known to be legal. Moves from outside go through [`Self::check`].
    pub fn play(&mut self, cell: Cell) {
        debug_assert_eq!(self.check(cell), Ok(()));
        self.marks[self.turn].insert(cell);
        self.free_count -= 1;
        if self.makes_line(self.turn, cell) {
            self.outcome = Some(self.rules.outcome_of_line(self.turn));
        } else if self.free_count == 0 {
            self.outcome = Some(Outcome::Draw);
        }
        self.turn = self.turn.other();
    }

    pub fn after(mut self, cell: Cell) -> Self {
        self.play(cell);
        self
    }
}

#[cfg(test)]
mod tests;
