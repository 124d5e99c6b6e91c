//! A node is a position of ultimate as the search and the prover see it. It is small enough to copy
//! for each move, and it has a hash.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *ply* is one move by one side.
//! - A *board* is one of the nine small boards, and a *place* is a cell within one.
//! - A *spot* names a cell of ultimate by its small board and its place within that board.
//! - The place of a move *sends* the opponent to the board of the same number. If that board is won
//!   or full, the opponent has a *free move* and may play in any open board.
//! - A small board is *closed* once it is won or full, and until then it is *open*.

use crate::game::small_boards::{SetOfNine, contains, set_members};
use crate::game::{BySide, Mark, Outcome, Position, SmallBoards, Spot};

/// This is the number of small boards, and also the number of places in each.
pub const BOARD_COUNT: usize = 9;

/// A move gains this merit for winning a board.
const WINNING_A_BOARD: i32 = 4;

/// A move gains this merit for taking a place where the opponent would have won the board.
const BLOCKING_A_BOARD: i32 = 1;

/// A move loses this merit for giving the opponent a free move.
const GIVING_A_FREE_MOVE: i32 = 3;

/// A move loses this merit for sending the opponent to a board that they can win at once.
const GIVING_A_BOARD: i32 = 2;

/// In a board's hash, this bit tells a closed board from any set of marks.
const CLOSED_BOARD_FLAG: u16 = 0x8000;

/// This bit keeps the hashed state of play apart from the hashed marks of any board.
const STATE_OF_PLAY_FLAG: u64 = 1 << 40;

/// An ultimate node is a position of ultimate, in the form that is quickest to search.
#[derive(Clone, Copy)]
pub struct UltimateNode {
    pub boards: SmallBoards,
    pub turn: Mark,
    /// This is true if a game with no line of boards goes to the side that won more of them.
    pub most_boards: bool,
    /// This counts the empty cells among all 81, including those in closed boards.
    pub free_cells: u8,
    /// For each side, these are the open boards that it could win with one move.
    pub winnable_boards: BySide<SetOfNine>,
    /// This hashes the boards alone. The marks in a closed board no longer matter, and are left
    /// out.
    boards_hash: u64,
}

/// This is a move in a list of moves to try. Its fields are narrow so that the list stays small.
#[derive(Clone, Copy)]
pub struct ListedMove {
    /// A move with a higher priority is tried sooner.
    pub priority: i32,
    pub board: u8,
    pub place: u8,
}

impl ListedMove {
    #[inline]
    pub const fn new(spot: Spot, priority: i32) -> Self {
        Self { priority, board: spot.board as u8, place: spot.place as u8 }
    }

    #[inline]
    pub fn spot(self) -> Spot {
        Spot { board: self.board.into(), place: self.place.into() }
    }
}

impl UltimateNode {
    /// Returns the node of `position`, whose game must be ultimate.
    pub fn of(position: &Position) -> Self {
        let boards = *position.small_boards().expect("the game is ultimate");
        let mut boards_hash = 0;
        let mut winnable_boards = BySide::default();
        for board in 0..BOARD_COUNT {
            boards_hash ^= hash_of_board(&boards, board);
            winnable_boards = with_board_updated(winnable_boards, &boards, board);
        }

        Self {
            boards,
            turn: position.turn(),
            most_boards: position.rules().most_boards_wins(),
            free_cells: position.free_count() as u8,
            winnable_boards,
            boards_hash,
        }
    }

    /// Returns the node that follows when the mover plays `spot`.
    #[inline]
    pub fn after(&self, spot: Spot) -> Self {
        let mut next = *self;
        next.play(spot);
        next
    }

    /// Plays the mover's mark on `spot`.
    #[inline]
    pub fn play(&mut self, spot: Spot) {
        let old_board_hash = hash_of_board(&self.boards, spot.board);
        self.boards.play(self.turn, spot);
        self.boards_hash ^= old_board_hash ^ hash_of_board(&self.boards, spot.board);

        self.turn = self.turn.other();
        self.free_cells -= 1;
        self.winnable_boards = with_board_updated(self.winnable_boards, &self.boards, spot.board);
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let last_mover = self.turn.other();
        self.boards.outcome(last_mover, self.most_boards)
    }

    /// Returns a hash of the boards, the number of free cells, the boards to play in and the turn.
    pub fn hash(&self) -> u64 {
        let free_cells = u64::from(self.free_cells);
        let playable_boards = u64::from(self.boards.playable_boards());
        // The turn takes bit 0 and the nine boards take bits 1 to 9, so the fields do not overlap.
        let state_of_play = (free_cells << 10) | (playable_boards << 1) | self.turn as u64;
        self.boards_hash ^ scramble(STATE_OF_PLAY_FLAG | state_of_play)
    }

    /// Counts the empty cells in open boards. The game cannot last more plies than this.
    pub fn playable_cell_count(&self) -> u16 {
        let free_places = |board| self.boards.free_places(board).count_ones() as u16;
        set_members(self.boards.open_boards()).map(free_places).sum()
    }

    /// Returns whether the mover has a move that wins the game with a line of boards.
    #[inline]
    pub fn mover_can_win_at_once(&self) -> bool {
        self.boards.winning_move(self.turn).is_some()
    }

    /// Returns how promising a move looks without any search: what it wins or blocks, less what it
    /// gives the opponent.
    pub fn merit(&self, spot: Spot) -> i32 {
        let Spot { board, place } = spot;
        let opponent = self.turn.other();
        let wins_board = contains(self.boards.winning_places(self.turn, board), place);
        let blocks_board = contains(self.boards.winning_places(opponent, board), place);

        let next_board = place;
        let next_board_is_closed = !contains(self.boards.open_boards(), next_board);
        let stays_in_board = next_board == board;
        let gives_free_move = next_board_is_closed || (stays_in_board && wins_board);

        let mut merit = 0;
        if wins_board {
            merit += WINNING_A_BOARD;
        }
        if blocks_board {
            merit += BLOCKING_A_BOARD;
        }
        if gives_free_move {
            merit -= GIVING_A_FREE_MOVE;
        } else if !stays_in_board && self.boards.winning_places(opponent, next_board) != 0 {
            merit -= GIVING_A_BOARD;
        }
        merit
    }
}

/// Returns each side's `winnable_boards`, with one `board` brought up to date from `boards`.
#[inline]
fn with_board_updated(
    winnable_boards: BySide<SetOfNine>,
    boards: &SmallBoards,
    board: usize,
) -> BySide<SetOfNine> {
    let updated_for = |side| {
        let other_boards = winnable_boards[side] & !(1 << board);
        let has_winning_place = boards.winning_places(side, board) != 0;
        (other_boards | (u16::from(has_winning_place) << board)) & boards.open_boards()
    };
    BySide::new(updated_for(Mark::X), updated_for(Mark::O))
}

/// Hashes the marks in an open `board`, or just who won a closed one.
fn hash_of_board(boards: &SmallBoards, board: usize) -> u64 {
    let [x_bits, o_bits] = if contains(boards.open_boards(), board) {
        Mark::BOTH.map(|side| boards.marks(side, board))
    } else {
        Mark::BOTH.map(|side| {
            let won_bit = (boards.won_boards(side) >> board) & 1;
            CLOSED_BOARD_FLAG | won_bit
        })
    };

    // The board's number and each side's marks get bits of their own. The number counts from 1,
    // because an empty board 0 would otherwise hash to 0.
    let board_number = board as u64 + 1;
    scramble((board_number << 32) | (u64::from(x_bits) << 16) | u64::from(o_bits))
}

/// Mixes the bits of `number` so that they look random. No two numbers give the same result.
const fn scramble(number: u64) -> u64 {
    // Multiplying by a large odd number carries each bit upward, and the shift brings the high bits
    // down again. Both steps can be undone, so no two numbers collide.
    let mut mixed = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^= mixed >> 32;
    mixed = mixed.wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ (mixed >> 32)
}
