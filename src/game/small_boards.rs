//! The rules of ultimate tic-tac-toe: nine small boards that form a large one.
//!
//! The boards, and the places within each, are numbered 0 to 8 from the bottom left. A set of either
//! is nine bits.

use std::cmp::Ordering;

use super::{BySide, Cell, Cells, Mark, Outcome, set_bits};

pub const ALL_NINE: u16 = 0o777;
pub const LINES_OF_THREE: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// For each set, the places that would stand in a line with it.
static COMPLETING: [u16; 512] = {
    let (mut table, mut index) = ([0; 512], 0);
    while index < 512 * LINES_OF_THREE.len() {
        let (set, line) = (index % 512, LINES_OF_THREE[index / 512]);
        let lacking = line & !(set as u16);
        table[set] |= match lacking.count_ones() {
            0 => line | HAS_LINE,
            1 => lacking,
            _ => 0,
        };
        index += 1;
    }
    table
};
const HAS_LINE: u16 = 1 << 9;

pub fn has_line(set: u16) -> bool {
    COMPLETING[usize::from(set & ALL_NINE)] & HAS_LINE != 0
}

pub fn completing_places(set: u16) -> u16 {
    COMPLETING[usize::from(set & ALL_NINE)] & ALL_NINE
}

pub fn members(set: u16) -> impl Iterator<Item = usize> {
    set_bits(set.into()).map(|member| member as usize)
}

/// The outcome of a game that has ended, from the boards that each side won. With `most_boards`, a game
/// with no line goes to the side that won more.
pub fn final_outcome(won: BySide<u16>, most_boards: bool) -> Outcome {
    if let Some(winner) = Mark::BOTH.into_iter().find(|&mark| has_line(won[mark])) {
        return Outcome::win_for(winner);
    }
    match won[Mark::X].count_ones().cmp(&won[Mark::O].count_ones()) {
        Ordering::Greater if most_boards => Outcome::XWins,
        Ordering::Less if most_boards => Outcome::OWins,
        _ => Outcome::Draw,
    }
}

/// A cell of the 9x9 board, as a small board and a place within it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub board: usize,
    pub place: usize,
}

impl Spot {
    pub const fn of(cell: Cell) -> Self {
        let (column, row) = (cell.index() % 9, cell.index() / 9);
        Self { board: row / 3 * 3 + column / 3, place: row % 3 * 3 + column % 3 }
    }

    pub const fn cell(self) -> Cell {
        let Self { board, place } = self;
        Cell::new(board / 3 * 27 + place / 3 * 9 + board % 3 * 3 + place % 3)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SmallBoards {
    marks: BySide<[u16; 9]>,
    won: BySide<u16>,
    /// Won or full.
    closed: u16,
    /// The open board to play in, unless the move is free.
    target: Option<u8>,
}

impl SmallBoards {
    /// Nothing, if both sides have a line on one board. The move is free.
    pub fn arrange(marks: BySide<Cells>) -> Option<Self> {
        let mut boards = Self::default();
        for mark in Mark::BOTH {
            marks[mark].iter().for_each(|cell| boards.play(mark, Spot::of(cell)));
        }
        (boards.won[Mark::X] & boards.won[Mark::O] == 0).then_some(Self { target: None, ..boards })
    }

    /// Nothing, if there is no such open board.
    pub fn with_target(self, board: usize) -> Option<Self> {
        members(self.open())
            .any(|open| open == board)
            .then_some(Self { target: Some(board as u8), ..self })
    }

    pub fn marks(&self, mark: Mark, board: usize) -> u16 {
        self.marks[mark][board]
    }

    pub fn won(&self, mark: Mark) -> u16 {
        self.won[mark]
    }

    pub fn winner_of(&self, board: usize) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.won[mark] >> board & 1 == 1)
    }

    pub const fn open(&self) -> u16 {
        ALL_NINE & !self.closed
    }

    pub fn target(&self) -> Option<usize> {
        self.target.map(usize::from)
    }

    /// The boards in which the next move may be made.
    pub fn playable(&self) -> u16 {
        self.target.map_or(self.open(), |board| 1 << board)
    }

    pub fn free(&self, board: usize) -> u16 {
        ALL_NINE & !(self.marks[Mark::X][board] | self.marks[Mark::O][board])
    }

    /// The free places where `mark` would win an open board.
    pub fn winning_places(&self, mark: Mark, board: usize) -> u16 {
        completing_places(self.marks[mark][board]) & self.free(board)
    }

    pub fn moves(&self) -> impl Iterator<Item = Spot> {
        members(self.playable())
            .flat_map(|board| members(self.free(board)).map(move |place| Spot { board, place }))
    }

    /// A legal move with which `mark` would complete a line of boards.
    pub fn winning_move(&self, mark: Mark) -> Option<Spot> {
        members(completing_places(self.won[mark]) & self.playable()).find_map(|board| {
            Some(Spot { board, place: members(self.winning_places(mark, board)).next()? })
        })
    }

    #[inline]
    pub fn play(&mut self, mark: Mark, Spot { board, place }: Spot) {
        self.marks[mark][board] |= 1 << place;
        let is_won = has_line(self.marks[mark][board]);
        self.won[mark] |= u16::from(is_won) << board;
        self.closed |= u16::from(is_won | (self.free(board) == 0)) << board;
        self.target = (self.closed >> place & 1 == 0).then_some(place as u8);
    }

    #[inline]
    pub fn outcome(&self, last_mover: Mark, most_boards: bool) -> Option<Outcome> {
        let is_over = has_line(self.won[last_mover]) || self.closed == ALL_NINE;
        is_over.then(|| final_outcome(self.won, most_boards))
    }
}

#[cfg(test)]
mod tests;
