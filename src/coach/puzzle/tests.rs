//! These tests check the puzzles. On small boards they compare them with plain negamax.

use std::collections::BTreeSet;

use super::set::PuzzleSetError;
use super::{
    Attempt, CanonicalPosition, Judgement, OwnGame, Puzzle, PuzzleCourse, PuzzleSource,
    find_puzzle_set,
};
use crate::coach::testing::{moves_keeping_result, moves_valued, winner_after};
use crate::engine::negamax::Negamax;
use crate::engine::{Cancel, Value};
use crate::game::testing::{cells, game, misere, no_overline, random_games, rules};
use crate::game::{Mark, Rules};

const SEED: u64 = 1;

/// Asserts that exactly the solutions are judged right, and that the computer's reply to each is a best
/// one.
fn assert_every_move_is_judged_truly(puzzle: &Puzzle, negamax: &mut Negamax) {
    for cell in puzzle.position.free() {
        let judgement = puzzle.judge(cell, &Cancel::default());
        let is_judged_wrong = matches!(judgement, Judgement::Wrong { .. });
        assert_eq!(is_judged_wrong, !puzzle.solutions.contains(cell));

        if let Judgement::Right { reply, .. } = judgement {
            let after_move = puzzle.position.after(cell);
            let value_of_reply = negamax.value(&after_move.after(reply)).for_last_move();
            assert_eq!(value_of_reply, negamax.value(&after_move));
        }
    }
}

#[test]
fn puzzles_have_the_values_and_solutions_of_negamax_and_none_repeats() {
    const COUNT: usize = 150;
    for rules in [Rules::CLASSIC, misere(3, 3, 3), no_overline(4, 3, 3)] {
        let mut negamax = Negamax::default();
        let mut different_positions = BTreeSet::new();

        for puzzle in find_puzzle_set(rules, SEED, COUNT, None).unwrap() {
            let position = &puzzle.position;
            let fastest = moves_valued(&mut negamax, position, |value| value == puzzle.value);
            assert_eq!(puzzle.value, negamax.value(position));
            assert_eq!(puzzle.solutions, moves_keeping_result(&mut negamax, position));
            assert_eq!(puzzle.fastest, fastest);
            assert_ne!(puzzle.solutions, position.free());
            assert_every_move_is_judged_truly(&puzzle, &mut negamax);
            different_positions.insert(CanonicalPosition::of(position));
        }
        assert_eq!(different_positions.len(), COUNT);
    }
}

#[test]
fn on_a_large_board_following_the_answers_wins_the_game_in_time() {
    let cancel = Cancel::default();
    for mut puzzle in find_puzzle_set(no_overline(15, 15, 5), SEED, 3, Some(7)).unwrap() {
        let mut plies = 1;
        while let Judgement::Right { rest, .. } = puzzle.judge(puzzle.answer[0], &cancel) {
            puzzle = rest;
            plies += 2;
        }

        let final_position = puzzle.position.after(puzzle.answer[0]);
        assert!(final_position.outcome().is_some());
        assert!(plies <= 7);
    }
}

#[test]
fn in_ultimate_every_answer_wins() {
    for puzzle in find_puzzle_set(Rules::ultimate(false), SEED, 3, None).unwrap() {
        assert_eq!(puzzle.value.plies(), Some(puzzle.answer.len() as u16));
        assert_eq!(winner_after(puzzle.position, &puzzle.answer), Some(puzzle.position.turn()));
    }
}

#[test]
fn a_set_that_cannot_be_made_is_refused_with_the_cause() {
    let refusal = |rules, count, plies| find_puzzle_set(rules, SEED, count, plies).unwrap_err();
    let gomoku = rules(15, 15, 5);
    assert_eq!(refusal(Rules::CLASSIC, 1, Some(4)), PuzzleSetError::EvenPlies(4));
    assert_eq!(refusal(Rules::CLASSIC, 1, Some(7)), PuzzleSetError::NoneExist);
    assert_eq!(refusal(gomoku, 1, Some(99)), PuzzleSetError::TooLong { longest: 15 });
    assert_eq!(refusal(gomoku, 1001, None), PuzzleSetError::TooMany);

    let PuzzleSetError::OnlyExist(count) = refusal(Rules::CLASSIC, 9999, Some(5)) else {
        panic!("the refusal does not say how many puzzles exist");
    };
    let set_from_another_seed = find_puzzle_set(Rules::CLASSIC, SEED + 1, count, Some(5)).unwrap();
    assert_eq!(set_from_another_seed.len(), count);
}

#[test]
fn few_puzzles_in_a_set_are_wins_in_one_move() {
    for rules in [Rules::CLASSIC, rules(4, 4, 4)] {
        let set = find_puzzle_set(rules, SEED, 20, None).unwrap();
        let immediate_wins = set.iter().filter(|puzzle| puzzle.value == Value::Win(1)).count();
        assert!(immediate_wins <= 4);
    }
}

#[test]
fn a_course_starts_from_own_misses_lengthens_and_brings_a_missed_puzzle_back() {
    let cancel = Cancel::default();
    let lost_by_o = game(Rules::CLASSIC, &[8, 4, 0, 2, 6, 3, 7]);
    let own_games = vec![OwnGame { game: lost_by_o.clone(), own_plies: vec![1, 3, 5] }];
    let mut course = PuzzleCourse::new(Rules::CLASSIC, SEED, Vec::new(), own_games);

    let (first_puzzle, first_source) = course.next_puzzle(&cancel).unwrap();
    assert_eq!(first_puzzle.position, lost_by_o.position_at(3));
    assert_eq!(first_puzzle.solutions, cells(&[1, 3, 5, 7]));
    assert_eq!(first_source, PuzzleSource::OwnGame);
    course.record(Attempt { position: first_puzzle.position, solved: false });

    let mut later_puzzles = Vec::new();
    let mut later_sources = Vec::new();
    for _ in 0..8 {
        let (puzzle, source) = course.next_puzzle(&cancel).unwrap();
        course.record(Attempt { position: puzzle.position, solved: true });
        later_puzzles.push(puzzle);
        later_sources.push(source);
    }

    assert_eq!(later_puzzles[3], first_puzzle);
    assert_eq!(later_sources[3], PuzzleSource::Missed);
    assert_eq!(later_puzzles[0].value, Value::Win(1));
    assert_eq!(later_puzzles[4].value, Value::Win(3));
    assert_eq!(later_puzzles[7].value, Value::Win(5));
}

#[test]
fn puzzles_from_own_games_come_with_the_shortest_first() {
    let rules = rules(5, 4, 4);
    let mut own_games = Vec::new();
    for game in random_games(rules).take(6) {
        let own_plies = game.plies_of(Mark::X).collect();
        own_games.push(OwnGame { game, own_plies });
    }
    let mut course = PuzzleCourse::new(rules, SEED, Vec::new(), own_games);

    let mut lengths = Vec::new();
    while let Some((puzzle, PuzzleSource::OwnGame)) = course.next_puzzle(&Cancel::default()) {
        lengths.push(puzzle.value.plies().unwrap_or(1));
    }
    assert!(lengths.is_sorted(), "{lengths:?}");
    assert!(lengths.first() < lengths.last(), "{lengths:?}");
}
