//! The puzzles, held to plain negamax on small boards.

use std::collections::BTreeSet;

use super::finder::Shortage;
use super::*;
use crate::coach::testing::{after, keeping};
use crate::engine::negamax::Negamax;
use crate::game::BySide;
use crate::game::testing::{cells, exact, game, misere, rules};

#[test]
fn puzzles_have_the_values_and_solutions_of_negamax_and_none_repeats() {
    for rules in [Rules::CLASSIC, misere(3, 3, 3), exact(4, 3, 3)] {
        let (set, mut negamax) = (puzzle_set(rules, 1, 150, None).unwrap(), Negamax::default());
        for puzzle in &set {
            assert_eq!(puzzle.value, negamax.value(&puzzle.position));
            assert_eq!(puzzle.solutions, keeping(&mut negamax, &puzzle.position));
            for cell in puzzle.position.free() {
                let judgement = puzzle.judge(cell, &Cancel::default());
                assert_eq!(
                    matches!(judgement, Judgement::Wrong { .. }),
                    !puzzle.solutions.contains(cell)
                );
                if let Judgement::Right { reply, .. } = judgement {
                    let next = puzzle.position.after(cell);
                    assert_eq!(
                        negamax.value(&next.after(reply)).for_last_move(),
                        negamax.value(&next)
                    );
                }
            }
            let moves = negamax.moves(&puzzle.position).into_iter();
            assert_eq!(
                puzzle.fastest,
                moves.filter(|&(_, value)| value == puzzle.value).map(|(cell, _)| cell).collect()
            );
            assert_ne!(puzzle.solutions, puzzle.position.free());
        }
        assert_eq!(
            BTreeSet::from_iter(set.iter().map(|puzzle| CanonicalPosition::of(&puzzle.position)))
                .len(),
            150
        );
    }
}

#[test]
fn on_a_large_board_following_the_answers_wins_the_game_in_time() {
    for mut puzzle in puzzle_set(exact(15, 15, 5), 1, 3, Some(7)).unwrap() {
        let mut plies = 1;
        while let Judgement::Right { rest, .. } = puzzle.judge(puzzle.answer[0], &Cancel::default())
        {
            (puzzle, plies) = (rest, plies + 2);
        }
        assert!(plies <= 7 && puzzle.position.after(puzzle.answer[0]).outcome().is_some());
    }
}

#[test]
fn a_set_that_cannot_be_made_is_refused_with_the_cause() {
    let refusal = |rules, count, plies| puzzle_set(rules, 1, count, plies).unwrap_err();
    assert_eq!(refusal(Rules::CLASSIC, 1, Some(4)), Shortage::Even(4));
    assert_eq!(refusal(Rules::CLASSIC, 1, Some(7)), Shortage::OnlyExist(0));
    assert_eq!(refusal(rules(15, 15, 5), 1, Some(99)), Shortage::TooLong(15));
    assert_eq!(refusal(rules(15, 15, 5), 1001, None), Shortage::TooMany);
    let Shortage::OnlyExist(all) = refusal(Rules::CLASSIC, 9999, Some(5)) else { panic!() };
    assert_eq!(puzzle_set(Rules::CLASSIC, 2, all, Some(5)).unwrap().len(), all);
}

#[test]
fn a_course_starts_from_own_misses_lengthens_and_brings_a_missed_puzzle_back() {
    let own = game(Rules::CLASSIC, &[8, 4, 0, 2, 6, 3, 7]);
    let mut course =
        Course::new(Rules::CLASSIC, 1, Vec::new(), vec![(own.clone(), BySide::new(false, true))]);
    let mut attempt = |solved| {
        let (puzzle, source) = course.next(&Cancel::default()).unwrap();
        course.record(Attempt { position: puzzle.position, solved });
        (puzzle, source)
    };
    let (first, source) = attempt(false);
    assert_eq!(
        (first.position, first.solutions, source),
        (own.position_at(3), cells(&[1, 3, 5, 7]), Source::OwnGame)
    );
    let rest = [(); 8].map(|()| attempt(true));
    assert_eq!(rest[3], (first, Source::Missed));
    assert_eq!([0, 4, 7].map(|index| rest[index].0.value), [1, 3, 5].map(Value::Win));
}

#[test]
fn few_puzzles_in_a_set_are_wins_in_one_move() {
    for rules in [Rules::CLASSIC, rules(4, 4, 4)] {
        let set = puzzle_set(rules, 1, 20, None).unwrap();
        assert!(set.iter().filter(|puzzle| puzzle.value == Value::Win(1)).count() <= 4);
    }
}

#[test]
fn in_ultimate_every_answer_wins() {
    for puzzle in puzzle_set(Rules::ultimate(false), 1, 3, None).unwrap() {
        let end = after(puzzle.position, &puzzle.answer);
        assert_eq!(
            (puzzle.value.plies(), end.outcome().unwrap().winner()),
            (Some(puzzle.answer.len() as u16), Some(puzzle.position.turn()))
        );
    }
}
