//! The marks on a board, whose turn it is, and whether the game is over.

mod arranging;
mod lines;
mod symmetry;

use super::{BySide, Cell, Cells, Mark, Outcome, Rules, SmallBoards, Spot, board_name};

pub use arranging::Unreachable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    marks: BySide<Cells>,
    free_count: u16,
    turn: Mark,
    outcome: Option<Outcome>,
    /// In ultimate. They hold the same marks again, board by board.
    boards: Option<SmallBoards>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("there is no cell {cell}; the cells are 0 to {last}")]
    OffBoard { cell: Cell, last: usize },
    #[error("cell {cell} is taken by {by}")]
    Taken { cell: Cell, by: Mark },
    #[error("the move must be made in {} (board {})", board_name(*.0), .0)]
    WrongBoard(usize),
    #[error("{} is closed; play in any open board", board_name(*.0))]
    ClosedBoard(usize),
}

impl Position {
    pub fn new(rules: Rules, first: Mark) -> Self {
        Self::unfinished(rules, BySide::default(), first)
    }

    /// Takes the marks on trust: nothing says that a game could reach them.
    pub fn unfinished(rules: Rules, marks: BySide<Cells>, turn: Mark) -> Self {
        let free_count = (rules.cell_count() - (marks[Mark::X] | marks[Mark::O]).len()) as u16;
        let boards = rules.is_ultimate().then(|| SmallBoards::arrange(marks)).flatten();
        Self { rules, marks, free_count, turn, outcome: None, boards }
    }

    pub const fn small_boards(&self) -> Option<&SmallBoards> {
        self.boards.as_ref()
    }

    /// Whether the side to move wins a small board with this cell.
    pub fn takes_a_board(&self, cell: Cell) -> bool {
        let won = |position: &Self| position.boards.map(|boards| boards.won(self.turn()));
        won(&self.after(cell)) != won(self)
    }

    /// The small board in which the next move must be made, if the rules name one.
    pub fn target(&self) -> Option<usize> {
        self.boards.filter(|_| self.outcome.is_none())?.target()
    }

    /// `X to move`, and where, if the rules say.
    pub fn whose_move(&self) -> String {
        format!(
            "{} to move{}",
            self.turn,
            self.where_to_play().map_or(String::new(), |place| format!(" in {place}"))
        )
    }

    /// Such as `the centre board` or `any open board`. Nothing, where any free cell can be played.
    pub fn where_to_play(&self) -> Option<String> {
        let boards = self.boards.filter(|_| self.outcome.is_none())?;
        Some(self.rules.labels().board(boards.target()))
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
        match &self.boards {
            _ if self.outcome.is_some() => Cells::NONE,
            Some(boards) => boards.moves().map(Spot::cell).collect(),
            None => self.free(),
        }
    }

    pub const fn free_count(&self) -> usize {
        self.free_count as usize
    }

    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.marks[mark].contains(cell))
    }

    /// On a roomy board, those of `cells` that touch a mark, or the centre before the first move.
    /// If there are none, all of them.
    pub fn near_the_marks(&self, cells: Cells) -> Cells {
        let play = || self.rules.around(self.taken().or_else(|| self.rules.centre().into()));
        if self.rules.is_roomy() { (play() & cells).or_else(|| cells) } else { cells }
    }

    pub fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            Err(IllegalMove::GameOver)
        } else if cell.index() >= self.rules.cell_count() {
            Err(IllegalMove::OffBoard { cell, last: self.rules.cell_count() - 1 })
        } else if let Some(boards) =
            self.boards.filter(|boards| boards.playable() >> Spot::of(cell).board & 1 == 0)
        {
            Err(boards
                .target()
                .map_or(IllegalMove::ClosedBoard(Spot::of(cell).board), IllegalMove::WrongBoard))
        } else if let Some(by) = self.mark_at(cell) {
            Err(IllegalMove::Taken { cell, by })
        } else {
            Ok(())
        }
    }

    /// Plays a move that is known to be legal. Moves from outside go through [`Self::check`].
    pub fn play(&mut self, cell: Cell) {
        debug_assert_eq!(self.check(cell), Ok(()));
        self.put(self.turn, cell);
        if let Some(boards) = &self.boards {
            self.outcome = boards.outcome(self.turn, self.rules.most_boards());
        } else if self.rules.makes_line(&self.marks[self.turn], cell) {
            self.outcome = Some(self.rules.outcome_of_line(self.turn));
        } else if self.free_count == 0 {
            self.outcome = Some(Outcome::Draw);
        }
        self.turn = self.turn.other();
    }

    /// The only way in which a mark is added, so that ultimate's small boards stay in step.
    #[inline]
    fn put(&mut self, mark: Mark, cell: Cell) {
        self.marks[mark].insert(cell);
        self.free_count -= 1;
        if let Some(boards) = &mut self.boards {
            boards.play(mark, Spot::of(cell));
        }
    }

    pub fn after(mut self, cell: Cell) -> Self {
        self.play(cell);
        self
    }
}

#[cfg(test)]
mod tests;
