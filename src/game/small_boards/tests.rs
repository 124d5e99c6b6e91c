use itertools::Itertools;

use crate::game::cell::Cell;
use crate::game::mark::{Mark, Outcome};
use crate::game::position::Position;
use crate::game::testing::{random_games, ultimate};
use crate::notation::parse_position;

#[test]
fn it_has_the_published_numbers_of_move_sequences() {
    fn count(position: Position, moves: u32) -> usize {
        match moves {
            1 => position.legal_moves().len(),
            _ => position
                .legal_moves()
                .iter()
                .map(|cell| count(position.after(cell), moves - 1))
                .sum(),
        }
    }
    let counts =
        [1, 2, 3, 4, 5, 6].map(|moves| count(Position::new(ultimate(false), Mark::X), moves));
    assert_eq!(counts, [81, 720, 6336, 55_080, 473_256, 4_020_960]);
}

/// The winner of a 3x3 grid, by its column and row.
fn three_in_a_row(at: impl Fn(usize, usize) -> Option<Mark>) -> Option<Mark> {
    let lines = (0..3).flat_map(|i| [[(i, 0), (i, 1), (i, 2)], [(0, i), (1, i), (2, i)]]);
    let mut lines = lines.chain([[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]);
    lines.find_map(|line| line.iter().map(|&(x, y)| at(x, y)).all_equal_value().ok().flatten())
}

#[test]
fn random_games_agree_with_a_naive_model() {
    let mut decided_by_boards = 0;
    for most_boards in [false, true] {
        for game in random_games(ultimate(most_boards)).take(150) {
            let mut grid = [[None; 9]; 9];
            for (ply, cell) in game.moves().iter().enumerate() {
                let (column, row) = (cell.index() % 9, cell.index() / 9);
                grid[column][row] = Some(game.mover(ply));
                let winner = |x: usize, y: usize| three_in_a_row(|i, j| grid[3 * x + i][3 * y + j]);
                let is_free = |&(x, y): &(usize, usize)| {
                    grid[x][y].is_none() && winner(x / 3, y / 3).is_none()
                };
                let free = (0..81).map(|i| (i % 9, i / 9)).filter(is_free).collect_vec();
                let sent = free
                    .iter()
                    .filter(|&&(x, y)| (x / 3, y / 3) == (column % 3, row % 3))
                    .copied()
                    .collect_vec();
                let boards = |mark| (0..9).filter(|i| winner(i % 3, i / 3) == Some(mark)).count();
                let leader = Mark::BOTH
                    .into_iter()
                    .find(|&mark| most_boards && boards(mark) > boards(mark.other()));
                let outcome = match three_in_a_row(winner) {
                    Some(mark) => Some(Outcome::win_for(mark)),
                    None => free.is_empty().then(|| leader.map_or(Outcome::Draw, Outcome::win_for)),
                };
                decided_by_boards += usize::from(
                    free.is_empty() && three_in_a_row(winner).is_none() && leader.is_some(),
                );
                let legal = if outcome.is_some() {
                    Vec::new()
                } else if sent.is_empty() {
                    free
                } else {
                    sent
                };
                let position = game.position_at(ply + 1);
                assert_eq!(position.outcome(), outcome, "{position}");
                assert!(
                    position
                        .legal_moves()
                        .iter()
                        .eq(legal.iter().map(|(x, y)| Cell::new(9 * y + x))),
                    "{position}"
                );
                let read = parse_position(
                    &position.to_string(),
                    position.rules().fields(),
                    position.turn(),
                )
                .unwrap();
                assert_eq!(
                    (read.outcome(), read.legal_moves()),
                    (outcome, position.legal_moves()),
                    "{position}"
                );
            }
        }
    }
    assert!(decided_by_boards > 10);
}
