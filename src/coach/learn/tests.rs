//! These tests check that the lessons' positions do what their words say.

use super::lesson::{LEARNER, Lesson, LessonStep};
use super::lessons;
use crate::coach::puzzle::{Judgement, Puzzle, SYMMETRY_COUNT};
use crate::coach::rule_of_thumb::RuleOfThumb;
use crate::engine::Cancel;
use crate::game::testing::{cells, position_after};
use crate::game::{Mark, Rules};

/// This symmetry leaves a step's position as it is written.
const NOT_TURNED: usize = 0;

fn assert_step_can_be_taken(step: &LessonStep, symmetry: usize) {
    let Puzzle { position, solutions, .. } = step.puzzle(symmetry);
    assert_eq!(position.turn(), LEARNER, "{step:?}");
    assert!(!solutions.is_empty(), "{step:?}");

    let every_move_is_right = solutions == position.legal_moves();
    let board_is_empty = step.moves.is_empty();
    assert_eq!(every_move_is_right, board_is_empty, "{step:?}");

    let instruction = step.instruction_for(symmetry);
    assert!(instruction.len() <= 100, "{instruction}");
    assert!(!instruction.contains('{'), "{instruction}");
}

#[test]
fn every_step_under_every_symmetry_has_a_right_move_and_all_but_one_a_wrong_one() {
    for lesson in lessons::CLASSIC.iter().chain(&lessons::ULTIMATE) {
        for step in lesson.steps {
            for symmetry in 0..SYMMETRY_COUNT {
                assert_step_can_be_taken(step, symmetry);
            }
        }
    }
}

/// Returns the rule of thumb that solves each step of a lesson on 3x3.
fn rules_that_solve(lesson: &Lesson) -> Vec<RuleOfThumb> {
    lesson.steps.iter().map(|step| step.puzzle(NOT_TURNED).advice().unwrap().rule).collect()
}

#[test]
fn each_step_on_3x3_is_solved_by_a_rule_of_its_own_lesson() {
    use RuleOfThumb::*;
    let expected = [
        vec![Win, Win, Win],
        vec![Block, Block, Block],
        vec![Win, Fork, Fork, Block],
        vec![AgainstCentre, AgainstCorner, AgainstEdge, Otherwise],
        vec![OneFork, OneFork, SeveralForks, SeveralForks],
    ];
    assert_eq!(lessons::CLASSIC.map(rules_that_solve), expected);
}

#[test]
fn the_lesson_on_stopping_a_fork_counts_the_forks_truly() {
    let forks_after = |moves: &[usize]| position_after(Rules::CLASSIC, moves).forks(Mark::X);
    assert_eq!(forks_after(&[0, 4, 8]), cells(&[2, 6]));
    assert_eq!(forks_after(&[4, 0, 8]), cells(&[2, 5, 6, 7]));
}

#[test]
fn where_a_lesson_warns_of_taking_a_board_that_loses_at_once() {
    let steps_with_a_warning = &lessons::TAKING_A_BOARD.steps[1..];
    for step in steps_with_a_warning {
        let puzzle = step.puzzle(NOT_TURNED);
        let wrong_moves = puzzle.position.legal_moves() - puzzle.solutions;
        let greedy_move =
            wrong_moves.iter().find(|&cell| puzzle.position.wins_small_board(cell)).unwrap();

        let judgement = puzzle.judge(greedy_move, &Cancel::default());
        let Judgement::Wrong { refutation: Some(refutation), .. } = judgement else {
            panic!("taking the board is not refuted in {step:?}");
        };
        assert_eq!(refutation.forced_win.len(), 1);
    }
}
