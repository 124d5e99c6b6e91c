//! These tests compare the solver with plain negamax, and with the known values of empty boards.

use super::Solver;
use super::negamax::Negamax;
use crate::engine::{Budget, Cancel, Value};
use crate::game::testing::{every_position, misere, random_positions, rules};
use crate::game::{Mark, Position, Rules};

fn solver_for<'a>(position: &Position, budget: Budget<'a>) -> Solver<'a> {
    Solver::new(position, budget, Solver::ANY_TABLE_SIZE).unwrap()
}

/// Returns the value of each first move on the empty board, in the order of the cells.
fn first_move_values(rules: Rules) -> Vec<Value> {
    let cancel = Cancel::default();
    let empty_board = Position::new(rules, Mark::X);
    let mut solver = solver_for(&empty_board, Budget::unlimited(&cancel));
    rules.cells().iter().map(|cell| solver.value_of_move(cell)).collect()
}

fn count_drawing_first_moves(rules: Rules) -> usize {
    first_move_values(rules).into_iter().filter(|&value| value == Value::Draw).count()
}

fn assert_agrees_with_negamax(positions: impl IntoIterator<Item = Position>) {
    let cancel = Cancel::default();
    let mut negamax = Negamax::default();

    for position in positions {
        if position.outcome().is_some() {
            continue;
        }
        let rules = position.rules();
        let mut solver = solver_for(&position, Budget::unlimited(&cancel));

        for (cell, value) in negamax.moves(&position) {
            assert_eq!(solver.value_of_move(cell), value, "{rules}: {position}, cell {cell}");
        }
        assert_eq!(solver.value(), negamax.value(&position), "{position}");

        let best_moves = position.free().best_by(|cell| solver.value_of_move(cell));
        assert_eq!(solver.best_moves(), Some(best_moves), "{position}");
    }
}

#[test]
fn it_agrees_with_negamax_from_the_first_move_where_symmetry_counts() {
    assert_agrees_with_negamax(every_position(misere(3, 3, 3)));
    for rules in [rules(4, 3, 3), misere(4, 3, 3), misere(3, 4, 4)] {
        assert_agrees_with_negamax(every_position(rules).into_iter().take(1500));
    }
}

#[test]
fn it_agrees_with_negamax_on_larger_boards() {
    let boards =
        [(4, 3, 3), (6, 3, 3), (4, 4, 3), (4, 4, 4), (5, 3, 4), (5, 4, 4), (5, 5, 4), (7, 7, 6)];
    for (width, height, win) in boards {
        for with_overlines in [rules(width, height, win), misere(width, height, win)] {
            let without_overlines = with_overlines.with_overline(false);
            assert_agrees_with_negamax(random_positions(with_overlines, 10).take(60));
            assert_agrees_with_negamax(random_positions(without_overlines, 10).take(60));
        }
    }
}

#[test]
fn in_misere_on_3x3_only_the_centre_draws() {
    assert_eq!(count_drawing_first_moves(misere(3, 3, 3)), 1);
    assert_eq!(first_move_values(misere(3, 3, 3))[4], Value::Draw);
}

#[test]
fn with_four_in_a_row_every_first_move_draws_up_to_5x5() {
    assert_eq!(count_drawing_first_moves(rules(4, 4, 4)), 16);
    assert_eq!(count_drawing_first_moves(rules(5, 4, 4)), 20);
    assert_eq!(count_drawing_first_moves(rules(5, 5, 4)), 25);
}

#[test]
fn with_three_in_a_row_the_first_player_wins_on_4x4_and_4x3() {
    let on_4x4 = first_move_values(rules(4, 4, 3));
    assert_eq!(on_4x4.into_iter().max(), Some(Value::Win(5)));

    let on_4x3 = first_move_values(rules(4, 3, 3));
    assert_eq!(on_4x3[4], Value::Loss(10));
    assert_eq!(on_4x3[7], Value::Loss(10));
    assert_eq!(on_4x3.into_iter().max(), Some(Value::Win(7)));
}

#[test]
fn the_win_on_6x5_is_found_unless_the_budget_runs_out() {
    let cancel = Cancel::default();
    let empty_board = Position::new(rules(6, 5, 4), Mark::X);

    assert_eq!(solver_for(&empty_board, Budget::unlimited(&cancel)).value(), Value::Win(11));
    assert_eq!(solver_for(&empty_board, Budget::new(100, &cancel)).value(), Value::Unknown);
}
