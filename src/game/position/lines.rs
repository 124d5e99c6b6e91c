//! The lines of a position: those that are complete, that one mark would complete, and that are still open.

use itertools::Itertools;

use super::Position;
use crate::game::geometry::Stretch;
use crate::game::small_boards::{LINES_OF_THREE, completing_places, members};
use crate::game::{Cell, Cells, Mark, Spot};

impl Position {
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
            next.put(mark, cell);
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
}
