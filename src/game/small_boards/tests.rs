//! Tests the rules of ultimate against published counts, and against a naive model of the game.

use crate::game::testing::{random_games, ultimate};
use crate::game::{Cell, Cells, Mark, Outcome, Position};

/// Counts the different sequences of `length` legal moves from a position.
fn count_move_sequences(position: Position, length: u32) -> usize {
    let moves = position.legal_moves();
    if length == 1 {
        return moves.len();
    }
    moves.iter().map(|cell| count_move_sequences(position.after(cell), length - 1)).sum()
}

#[test]
fn it_has_the_published_numbers_of_move_sequences() {
    let start = Position::new(ultimate(false), Mark::X);
    let counts = [1, 2, 3, 4, 5, 6].map(|length| count_move_sequences(start, length));
    assert_eq!(counts, [81, 720, 6336, 55_080, 473_256, 4_020_960]);
}

/// Returns the side that has three in a row on a 3x3 grid. `mark_at` takes a column and a row.
fn three_in_a_row(mark_at: impl Fn(usize, usize) -> Option<Mark>) -> Option<Mark> {
    let mut lines = vec![[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]];
    for i in 0..3 {
        lines.push([(i, 0), (i, 1), (i, 2)]);
        lines.push([(0, i), (1, i), (2, i)]);
    }

    for line in lines {
        let [a, b, c] = line.map(|(column, row)| mark_at(column, row));
        if a.is_some() && a == b && b == c {
            return a;
        }
    }
    None
}

/// Plays ultimate on a plain grid of columns and rows, and shares no code with the real rules.
struct NaiveUltimate {
    most_boards: bool,
    /// The grid is indexed by column and then by row.
    grid: [[Option<Mark>; 9]; 9],
    /// This is the column and row of the small board to which the last move sent the opponent.
    sent_to: Option<(usize, usize)>,
}

impl NaiveUltimate {
    fn play(&mut self, mark: Mark, cell: Cell) {
        let column = cell.index() % 9;
        let row = cell.index() / 9;
        self.grid[column][row] = Some(mark);
        self.sent_to = Some((column % 3, row % 3));
    }

    fn board_winner(&self, board_column: usize, board_row: usize) -> Option<Mark> {
        three_in_a_row(|column, row| self.grid[3 * board_column + column][3 * board_row + row])
    }

    fn side_with_line_of_boards(&self) -> Option<Mark> {
        three_in_a_row(|column, row| self.board_winner(column, row))
    }

    fn count_boards_won(&self, mark: Mark) -> usize {
        (0..9).filter(|board| self.board_winner(board % 3, board / 3) == Some(mark)).count()
    }

    /// Returns the free cells of the small boards that nobody has won.
    fn cells_in_open_boards(&self) -> Cells {
        Cells::first_n(81).filter(|cell| {
            let column = cell.index() % 9;
            let row = cell.index() / 9;
            self.grid[column][row].is_none() && self.board_winner(column / 3, row / 3).is_none()
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Some(winner) = self.side_with_line_of_boards() {
            return Some(Outcome::win_for(winner));
        }
        if !self.cells_in_open_boards().is_empty() {
            return None;
        }

        for mark in Mark::BOTH {
            let has_more_boards = self.count_boards_won(mark) > self.count_boards_won(mark.other());
            if self.most_boards && has_more_boards {
                return Some(Outcome::win_for(mark));
            }
        }
        Some(Outcome::Draw)
    }

    fn was_won_by_counting_boards(&self) -> bool {
        let has_winner = self.outcome().and_then(Outcome::winner).is_some();
        has_winner && self.side_with_line_of_boards().is_none()
    }

    fn legal_moves(&self) -> Cells {
        if self.outcome().is_some() {
            return Cells::NONE;
        }

        let anywhere = self.cells_in_open_boards();
        let in_target = anywhere.filter(|cell| {
            let column = cell.index() % 9;
            let row = cell.index() / 9;
            self.sent_to == Some((column / 3, row / 3))
        });
        if in_target.is_empty() { anywhere } else { in_target }
    }
}

#[test]
fn random_games_agree_with_a_naive_model() {
    let mut won_by_counting_boards = 0;
    for most_boards in [false, true] {
        for game in random_games(ultimate(most_boards)).take(150) {
            let mut model = NaiveUltimate { most_boards, grid: [[None; 9]; 9], sent_to: None };
            for (ply, &cell) in game.moves().iter().enumerate() {
                model.play(game.mover_at(ply), cell);
                let position = game.position_at(ply + 1);
                assert_eq!(position.outcome(), model.outcome(), "{position}");
                assert_eq!(position.legal_moves(), model.legal_moves(), "{position}");
            }

            if model.was_won_by_counting_boards() {
                won_by_counting_boards += 1;
            }
        }
    }
    assert!(won_by_counting_boards > 10);
}
