use super::*;
use crate::game::testing::{cells, every_position, exact, misere, play, random_games, rules};

#[test]
fn a_line_on_the_last_cell_is_a_win_and_not_a_draw() {
    let position = play(Rules::CLASSIC, &[0, 1, 2, 3, 4, 5, 7, 6, 8]);
    assert_eq!(position.outcome(), Some(Outcome::XWins));
}

#[test]
fn one_move_can_make_two_lines() {
    let position = play(Rules::CLASSIC, &[0, 1, 2, 3, 4, 6, 5, 7, 8]);
    assert_eq!(position.outcome(), Some(Outcome::XWins));
    assert_eq!(position.in_lines(Mark::X), cells(&[0, 2, 4, 5, 8]));
}

#[test]
fn cells_that_only_touch_diagonally_are_no_line() {
    assert_eq!(play(Rules::CLASSIC, &[0, 1, 4, 3, 2]).outcome(), None);
    assert_eq!(play(Rules::CLASSIC, &[1, 0, 3, 2, 5]).outcome(), None);
}

#[test]
fn no_line_wraps_round_an_edge() {
    assert_eq!(play(rules(4, 4, 3), &[2, 12, 3, 15, 4]).outcome(), None);
}

#[test]
fn a_longer_line_wins_too() {
    let position = play(rules(5, 5, 3), &[0, 20, 1, 22, 3, 24, 4, 11, 2]);
    assert_eq!(position.in_lines(Mark::X), cells(&[0, 1, 2, 3, 4]));
    assert_eq!(position.outcome(), Some(Outcome::XWins));
}

#[test]
fn without_overlines_it_does_not() {
    let position = play(exact(5, 5, 3), &[0, 20, 1, 22, 3, 24, 4, 11, 2]);
    assert_eq!((position.outcome(), position.in_lines(Mark::X)), (None, Cells::NONE));
}

#[test]
fn in_misere_a_line_loses() {
    assert_eq!(play(misere(3, 3, 3), &[0, 3, 1, 4, 2]).outcome(), Some(Outcome::OWins));
}

#[test]
fn an_illegal_move_names_its_cause() {
    let (position, cell) = (play(Rules::CLASSIC, &[4]), Cell::new(4));
    assert_eq!(position.check(cell), Err(IllegalMove::Taken { cell, by: Mark::X }));
    let cell = Cell::new(9);
    assert_eq!(position.check(cell), Err(IllegalMove::OffBoard { cell, last: 8 }));
    let over = play(Rules::CLASSIC, &[0, 3, 1, 4, 2]);
    assert_eq!(over.check(Cell::new(5)), Err(IllegalMove::GameOver));
}

#[test]
fn the_classic_board_has_its_published_numbers_of_positions() {
    let positions = every_position(Rules::CLASSIC);
    let outcomes: Vec<_> = positions.iter().filter_map(Position::outcome).collect();
    assert_eq!((positions.len(), outcomes.len()), (5478, 958));
    assert_eq!(outcomes.iter().filter(|&&outcome| outcome == Outcome::XWins).count(), 626);
}

#[test]
fn the_classic_board_has_its_published_numbers_of_games() {
    fn count(position: Position, games: &mut [u32; 3]) {
        match position.outcome() {
            Some(outcome) => games[outcome as usize] += 1,
            None => position.free().iter().for_each(|cell| count(position.after(cell), games)),
        }
    }
    let mut games = [0; 3];
    count(Position::new(Rules::CLASSIC, Mark::X), &mut games);
    assert_eq!(games, [131_184, 77_904, 46_080]);
}

#[test]
fn exactly_the_arrangements_that_games_reach_are_accepted() {
    for rules in [Rules::CLASSIC, rules(4, 3, 3)] {
        let reached = every_position(rules);
        let mut accepted = 0;
        for code in 0..3_usize.pow(rules.cell_count() as u32) {
            let digit = |cell: Cell| code / 3_usize.pow(cell.index() as u32) % 3;
            let marks = BySide::from_fn(|mark| rules.cells().filter(|c| digit(c) == mark as usize));
            if let Ok(position) = Position::arrange(rules, marks, Mark::X) {
                let x_started =
                    (position.turn() == Mark::X) == position.taken().len().is_multiple_of(2);
                accepted += usize::from(x_started);
            }
        }
        assert_eq!(accepted, reached.len());
        for position in reached {
            assert_eq!(Position::arrange(rules, position.marks, Mark::X), Ok(position));
        }
    }
}

/// Looks at every cell and direction with plain coordinates, sharing nothing with the rules.
fn scan(position: &Position) -> Option<Outcome> {
    let rules = position.rules();
    let (width, height, win) = (rules.width() as i32, rules.height() as i32, rules.win() as i32);
    let at = |x: i32, y: i32| {
        let inside = (0..width).contains(&x) && (0..height).contains(&y);
        inside.then(|| position.mark_at(Cell::new((y * width + x) as usize))).flatten()
    };
    let mut full = true;
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        let Some(mark) = at(x, y) else {
            full = false;
            continue;
        };
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let own = |i: i32| at(x + i * dx, y + i * dy) == Some(mark);
            if (1..win).all(own) && (rules.overline() || !(own(-1) || own(win))) {
                return Some(Outcome::win_for(if rules.misere() { mark.other() } else { mark }));
            }
        }
    }
    full.then_some(Outcome::Draw)
}

#[test]
fn random_play_on_every_size_agrees_with_a_scan_of_the_whole_board() {
    for (width, height) in Rules::SIDES.flat_map(|w| Rules::SIDES.map(move |h| (w, h))) {
        for win in 3..=width.max(height) {
            let rules = [misere, rules][(width + win) % 2](width, height, win);
            let game = random_games(rules.with_overline((height + win) % 2 == 0)).next().unwrap();
            // A line that was missed stays on the board, unless it can grow too long to count.
            let from = if game.rules().overline() || win > 5 { game.moves().len() - 1 } else { 0 };
            for ply in from..=game.moves().len() {
                let position = game.position_at(ply);
                assert_eq!(position.outcome(), scan(&position), "{rules}: {position}");
            }
        }
    }
}

#[test]
fn a_fork_in_ultimate_counts_the_mark_that_makes_it() {
    let spots = |spots: &[(usize, usize)]| {
        spots.iter().map(|&(board, place)| Spot { board, place }.cell()).collect()
    };
    let x = spots(&[(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 0), (2, 5)]);
    let position =
        Position::unfinished(Rules::ultimate(false), BySide::new(x, Cells::NONE), Mark::X);
    assert_eq!(position.forks(Mark::X), spots(&[(2, 2), (2, 3), (2, 4), (2, 8)]));
}
