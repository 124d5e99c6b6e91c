//! The marks on a board, whose turn it is, and whether the game is over.

use itertools::Itertools;

use super::geometry::Stretch;
use super::small_boards::has_line;
use super::small_boards::{LINES_OF_THREE, completing_places, members};
use super::{BySide, Cell, Cells, Mark, Outcome, Rules, SmallBoards, Spot, board_name};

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

    /// The same marks, with the next move to be made in this small board.
    pub fn sent_to(self, board: usize) -> Result<Self, Unreachable> {
        let boards = self.boards.and_then(|boards| boards.with_target(board));
        Ok(Self { boards: Some(boards.ok_or(Unreachable::NoSuchTarget(board))?), ..self })
    }

    pub const fn small_boards(&self) -> Option<&SmallBoards> {
        self.boards.as_ref()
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
        Some(boards.target().map_or("any open board".into(), board_name))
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

    /// Whether `mark` on `cell` would stand in a line that ends the game.
    pub fn makes_line(&self, mark: Mark, cell: Cell) -> bool {
        let Some(boards) = &self.boards else {
            return self.rules.makes_line(&self.marks[mark], cell);
        };
        let Spot { board, place } = Spot::of(cell);
        let wins_board = boards.winner_of(board) != Some(mark.other())
            && completing_places(boards.marks(mark, board)) >> place & 1 == 1;
        wins_board && completing_places(boards.won(mark)) >> board & 1 == 1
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

    /// The first and last cell of each line that ended the game. In ultimate they are the boards' centres.
    pub fn line_ends(&self) -> Vec<(Cell, Cell)> {
        if let Some(boards) = &self.boards {
            let lines = LINES_OF_THREE
                .into_iter()
                .filter(|line| Mark::BOTH.iter().any(|&mark| line & !boards.won(mark) == 0));
            let centres = |line| members(line).map(|board| Spot { board, place: 4 }.cell());
            return lines.filter_map(|line| centres(line).minmax().into_option()).collect();
        }
        let runs = self.outcome.into_iter().flat_map(|_| self.open_lines(self.turn.other()));
        let complete = runs.filter(|run| (run.cells & self.free()).is_empty());
        complete.filter_map(|run| run.cells.iter().minmax().into_option()).collect()
    }

    /// The lines of cells with which `mark` could still end the game. Ultimate has none.
    pub fn open_lines(&self, mark: Mark) -> impl Iterator<Item = Stretch> + use<> {
        let (own, other) = (self.marks[mark], self.marks[mark.other()]);
        let lines = self.boards.is_none().then(|| self.rules.lines());
        lines
            .into_iter()
            .flatten()
            .filter(move |line| (line.cells & other | line.spoilers & own).is_empty())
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
        let centre = self.target().map(|board| Spot { board, place: 4 }.cell());
        let keeps_target =
            move |turn| centre.is_none_or(|cell| self.rules.turned(cell, turn) == cell);
        (0..8).filter(move |&turn| {
            keeps_target(turn) && self.taken().iter().all(|cell| keeps(cell, turn))
        })
    }

    /// One of each group of these `cells` that a symmetry makes alike.
    pub fn without_twins(&self, cells: Cells) -> Cells {
        let symmetries = self.symmetries().collect_vec();
        let twins = |cell| symmetries.iter().map(move |&turn| self.rules.turned(cell, turn));
        cells.filter(|cell| twins(cell).all(|twin| twin >= cell || !cells.contains(twin)))
    }

    /// These `cells`, and all that a symmetry makes like them.
    pub fn with_twins(&self, cells: Cells) -> Cells {
        self.symmetries()
            .flat_map(|turn| cells.iter().map(move |cell| self.rules.turned(cell, turn)))
            .collect()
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
        self.marks[self.turn].insert(cell);
        self.free_count -= 1;
        if let Some(boards) = &mut self.boards {
            boards.play(self.turn, Spot::of(cell));
            self.outcome = boards.outcome(self.turn, self.rules.most_boards());
        } else if self.rules.makes_line(&self.marks[self.turn], cell) {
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
