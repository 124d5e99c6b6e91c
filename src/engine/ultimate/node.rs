//! A position as the search and the prover see it: small, and with a hash.

use crate::game::{Mark, Outcome, Position, SmallBoards, Spot};

#[derive(Clone, Copy)]
pub struct Node {
    pub boards: SmallBoards,
    pub turn: Mark,
    pub most_boards: bool,
    /// Of all 81.
    pub free_cells: u8,
    /// Of the boards alone. The marks in a closed board do not count, since they no longer matter.
    hash: u64,
}

impl Node {
    pub fn of(position: &Position) -> Self {
        let boards = *position.small_boards().expect("the game is ultimate");
        let hash = (0..9).fold(0, |hash, board| hash ^ hash_of(&boards, board));
        let (most_boards, free_cells) =
            (position.rules().most_boards(), position.free_count() as u8);
        Self { boards, turn: position.turn(), most_boards, free_cells, hash }
    }

    #[inline]
    pub fn after(&self, spot: Spot) -> Self {
        let mut boards = self.boards;
        boards.play(self.turn, spot);
        let hash = self.hash ^ hash_of(&self.boards, spot.board) ^ hash_of(&boards, spot.board);
        Self { boards, turn: self.turn.other(), free_cells: self.free_cells - 1, hash, ..*self }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.boards.outcome(self.turn.other(), self.most_boards)
    }

    pub fn hash(&self) -> u64 {
        let rest = u64::from(self.free_cells) << 10
            | u64::from(self.boards.playable()) << 1
            | self.turn as u64;
        self.hash ^ scramble(1 << 40 | rest)
    }

    /// How promising a move looks at a glance: what it takes or blocks, less what it hands over.
    pub fn merit(&self, spot @ Spot { board, place }: Spot) -> i32 {
        let (boards, other) = (&self.boards, self.turn.other());
        let is_among = |mark| boards.winning_places(mark, spot.board) >> place & 1 == 1;
        let gives = if boards.open() >> place & 1 == 0 || place == board && is_among(self.turn) {
            3
        } else {
            2 * i32::from(place != board && boards.winning_places(other, place) != 0)
        };
        4 * i32::from(is_among(self.turn)) + i32::from(is_among(other)) - gives
    }
}

fn hash_of(boards: &SmallBoards, board: usize) -> u64 {
    let [x, o] = if boards.open() >> board & 1 == 1 {
        Mark::BOTH.map(|mark| boards.marks(mark, board))
    } else {
        Mark::BOTH.map(|mark| 0x8000 | boards.won(mark) >> board & 1)
    };
    scramble((board as u64 + 1) << 32 | u64::from(x) << 16 | u64::from(o))
}

/// No two numbers give the same result.
const fn scramble(number: u64) -> u64 {
    let mixed = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}
