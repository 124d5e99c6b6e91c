//! Tests the legal moves and outcomes of positions, against examples, published counts and a naive
//! scan of the board.

use super::*;
use crate::game::testing::{
    cells, every_position, misere, no_overline, position_after, random_games, rules,
};

#[test]
fn a_line_on_the_last_cell_is_a_win_and_not_a_draw() {
    let position = position_after(Rules::CLASSIC, &[0, 1, 2, 3, 4, 5, 7, 6, 8]);
    assert_eq!(position.outcome(), Some(Outcome::XWins));
}

#[test]
fn one_move_can_make_two_lines() {
    let position = position_after(Rules::CLASSIC, &[0, 1, 2, 3, 4, 6, 5, 7, 8]);
    assert_eq!(position.outcome(), Some(Outcome::XWins));
    assert_eq!(position.marks_in_lines(Mark::X), cells(&[0, 2, 4, 5, 8]));
}

#[test]
fn cells_that_only_touch_diagonally_are_no_line() {
    assert_eq!(position_after(Rules::CLASSIC, &[0, 1, 4, 3, 2]).outcome(), None);
    assert_eq!(position_after(Rules::CLASSIC, &[1, 0, 3, 2, 5]).outcome(), None);
}

#[test]
fn no_line_wraps_round_an_edge() {
    assert_eq!(position_after(rules(4, 4, 3), &[2, 12, 3, 15, 4]).outcome(), None);
}

#[test]
fn a_longer_line_wins_too() {
    let position = position_after(rules(5, 5, 3), &[0, 20, 1, 22, 3, 24, 4, 11, 2]);
    assert_eq!(position.marks_in_lines(Mark::X), cells(&[0, 1, 2, 3, 4]));
    assert_eq!(position.outcome(), Some(Outcome::XWins));
}

#[test]
fn a_longer_line_does_not_win_without_overlines() {
    let position = position_after(no_overline(5, 5, 3), &[0, 20, 1, 22, 3, 24, 4, 11, 2]);
    assert_eq!(position.marks_in_lines(Mark::X), Cells::NONE);
    assert_eq!(position.outcome(), None);
}

#[test]
fn in_misere_a_line_loses() {
    let position = position_after(misere(3, 3, 3), &[0, 3, 1, 4, 2]);
    assert_eq!(position.outcome(), Some(Outcome::OWins));
}

#[test]
fn an_illegal_move_names_its_cause() {
    let position = position_after(Rules::CLASSIC, &[4]);

    let cell = Cell::new(4);
    assert_eq!(position.check_move(cell), Err(IllegalMove::Taken { cell, by: Mark::X }));

    let cell = Cell::new(9);
    assert_eq!(position.check_move(cell), Err(IllegalMove::OffBoard { cell, last: 8 }));

    let finished = position_after(Rules::CLASSIC, &[0, 3, 1, 4, 2]);
    assert_eq!(finished.check_move(Cell::new(5)), Err(IllegalMove::GameOver));
}

#[test]
fn the_classic_board_has_its_published_numbers_of_positions() {
    let positions = every_position(Rules::CLASSIC);
    let outcomes: Vec<Outcome> = positions.iter().filter_map(Position::outcome).collect();
    let x_wins = outcomes.iter().filter(|&&outcome| outcome == Outcome::XWins).count();

    assert_eq!(positions.len(), 5478);
    assert_eq!(outcomes.len(), 958);
    assert_eq!(x_wins, 626);
}

/// Counts the different ways to play on from a position that end with this outcome.
fn count_games(position: Position, outcome: Outcome) -> u32 {
    if position.outcome() == Some(outcome) {
        return 1;
    }
    position.legal_moves().iter().map(|cell| count_games(position.after(cell), outcome)).sum()
}

#[test]
fn the_classic_board_has_its_published_numbers_of_games() {
    let start = Position::new(Rules::CLASSIC, Mark::X);
    assert_eq!(count_games(start, Outcome::XWins), 131_184);
    assert_eq!(count_games(start, Outcome::OWins), 77_904);
    assert_eq!(count_games(start, Outcome::Draw), 46_080);
}

/// Yields every way to put X, O or nothing on each cell, whether or not a game can reach it.
fn every_arrangement(rules: Rules) -> impl Iterator<Item = BySide<Cells>> {
    let arrangement_count = 3_usize.pow(rules.cell_count() as u32);
    (0..arrangement_count).map(move |mut digits_in_base_3| {
        let mut marks = BySide::<Cells>::default();
        for cell in rules.cells() {
            match digits_in_base_3 % 3 {
                0 => marks[Mark::X].insert(cell),
                1 => marks[Mark::O].insert(cell),
                _ => {}
            }
            digits_in_base_3 /= 3;
        }
        marks
    })
}

/// Works out who made the first move, from the side to move and the number of marks.
fn side_that_started(position: &Position) -> Mark {
    if position.taken().len().is_multiple_of(2) { position.turn() } else { position.turn().other() }
}

#[test]
fn exactly_the_arrangements_that_games_reach_are_accepted() {
    for rules in [Rules::CLASSIC, rules(4, 3, 3)] {
        let reached = every_position(rules);
        let accepted_count = every_arrangement(rules)
            .filter_map(|marks| Position::from_reachable_marks(rules, marks, Mark::X).ok())
            .filter(|position| side_that_started(position) == Mark::X)
            .count();
        assert_eq!(accepted_count, reached.len());

        for position in reached {
            assert_eq!(
                Position::from_reachable_marks(rules, position.marks, Mark::X),
                Ok(position)
            );
        }
    }
}

/// Returns the mark in column `x` and row `y`, or `None` if that is free or off the board.
fn mark_at_coordinates(position: &Position, x: i32, y: i32) -> Option<Mark> {
    let width = position.rules().width() as i32;
    let height = position.rules().height() as i32;
    if !(0..width).contains(&x) || !(0..height).contains(&y) {
        return None;
    }
    position.mark_at(Cell::new((y * width + x) as usize))
}

/// Returns whether a line of `mark` begins in column `x` and row `y`, in any direction.
fn line_begins_at(position: &Position, mark: Mark, x: i32, y: i32) -> bool {
    let win = position.rules().line_length() as i32;
    for (step_x, step_y) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let has_mark = |steps: i32| {
            mark_at_coordinates(position, x + steps * step_x, y + steps * step_y) == Some(mark)
        };
        if !(0..win).all(has_mark) {
            continue;
        }

        let is_overline = has_mark(-1) || has_mark(win);
        if !is_overline || position.rules().overline_counts() {
            return true;
        }
    }
    false
}

/// Finds the outcome by looking at every cell and direction with plain coordinates. It shares no
/// code with the way in which the rules find a line.
fn outcome_by_scanning(position: &Position) -> Option<Outcome> {
    let rules = position.rules();
    let mut is_full = true;
    for x in 0..rules.width() as i32 {
        for y in 0..rules.height() as i32 {
            let Some(mark) = mark_at_coordinates(position, x, y) else {
                is_full = false;
                continue;
            };
            if line_begins_at(position, mark, x, y) {
                let winner = if rules.is_misere() { mark.other() } else { mark };
                return Some(Outcome::win_for(winner));
            }
        }
    }
    if is_full { Some(Outcome::Draw) } else { None }
}

/// Returns rules for a board, with misère and overlines each switched on for half of all boards.
fn varied_rules(width: usize, height: usize, win: usize) -> Rules {
    let is_misere = (width + win).is_multiple_of(2);
    let has_overlines = (height + win).is_multiple_of(2);
    let rules = if is_misere { misere(width, height, win) } else { rules(width, height, win) };
    rules.with_overline(has_overlines)
}

fn assert_random_game_agrees_with_scan(rules: Rules) {
    let game = random_games(rules).next().unwrap();
    let last_ply = game.moves().len();

    // A line that was missed stays on the board, so the last two positions are enough to scan. The
    // exception is a short line that can grow too long to count.
    let missed_line_could_vanish = !rules.overline_counts() && rules.line_length() <= 5;
    let first_ply = if missed_line_could_vanish { 0 } else { last_ply - 1 };

    for ply in first_ply..=last_ply {
        let position = game.position_at(ply);
        assert_eq!(position.outcome(), outcome_by_scanning(&position), "{rules}: {position}");
    }
}

#[test]
fn random_play_on_every_size_agrees_with_a_scan_of_the_whole_board() {
    for width in Rules::SIDE_LENGTHS {
        for height in Rules::SIDE_LENGTHS {
            for win in 3..=width.max(height) {
                assert_random_game_agrees_with_scan(varied_rules(width, height, win));
            }
        }
    }
}

/// Returns the cells of ultimate at these places of one small board.
fn cells_in_board(board: usize, places: &[usize]) -> Cells {
    places.iter().map(|&place| Spot { board, place }.cell()).collect()
}

#[test]
fn a_fork_in_ultimate_counts_the_mark_that_makes_it() {
    let two_won_boards = cells_in_board(0, &[0, 1, 2]) | cells_in_board(1, &[0, 1, 2]);
    let x_marks = two_won_boards | cells_in_board(2, &[0, 5]);
    let marks = BySide::new(x_marks, Cells::NONE);

    let position = Position::from_marks_unchecked(Rules::ultimate(false), marks, Mark::X);
    assert_eq!(position.forks(Mark::X), cells_in_board(2, &[2, 3, 4, 8]));
}
