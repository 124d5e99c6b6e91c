//! The review and the puzzles, held to plain negamax on small boards.

use std::collections::BTreeSet;

use super::finder::Shortage;
use super::puzzle::CanonicalPosition;
use super::*;
use crate::engine::negamax::Negamax;
use crate::engine::{Cancel, Value};
use crate::game::testing::{cells, exact, game, misere, random_games, rules};
use crate::game::{BySide, Cell, Cells, Game, Mark, Position, Rules};

fn reviewed(game: &Game) -> Review {
    review(game, &Cancel::default())
}

fn after(position: Position, line: &[Cell]) -> Position {
    line.iter().fold(position, |position, &cell| position.after(cell))
}

fn keeping(negamax: &mut Negamax, position: &Position) -> Cells {
    let value = negamax.value(position);
    let moves = negamax.moves(position).into_iter();
    moves.filter(|(_, left)| left.same_result(value)).map(|(cell, _)| cell).collect()
}

#[test]
fn on_small_boards_every_mistake_is_found_and_every_reason_is_true() {
    for rules in [Rules::CLASSIC, misere(3, 3, 3), rules(4, 3, 3), exact(4, 3, 3)] {
        let mut negamax = Negamax::default();
        for game in random_games(rules).take(100) {
            let review = reviewed(&game);
            for (ply, &chance) in review.chances.iter().enumerate() {
                let (position, value) =
                    (game.position_at(ply), negamax.value(&game.position_at(ply)));
                let own = if value == Value::Draw { 0.5 } else { f64::from(value.is_win()) };
                assert_eq!(chance, if position.turn() == Mark::X { own } else { 1.0 - own });
            }
            for (ply, &cell) in game.moves().iter().enumerate() {
                let position = game.position_at(ply);
                let better = keeping(&mut negamax, &position);
                let found = review.mistake_at(ply);
                assert_eq!(
                    found.map(|found| found.better),
                    (!better.contains(cell)).then_some(better)
                );
                let Some(Mistake { reason, .. }) =
                    found.filter(|found| found.grade == Grade::Proven)
                else {
                    assert!(found.is_none());
                    continue;
                };
                let (start, tactic) = match reason.kind {
                    Kind::Missed(tactic) => (position, tactic),
                    Kind::Allowed(tactic) => (position.after(cell), tactic),
                    kind => {
                        assert!(
                            kind == Kind::CompletedLine && position.after(cell).outcome().is_some()
                        );
                        continue;
                    }
                };
                assert_eq!(negamax.value(&start), Value::Win(reason.line.len() as u16));
                assert_eq!(
                    after(start, &reason.line).outcome().unwrap().winner(),
                    Some(reason.side)
                );
                let (wins, forks) = (start.completing(reason.side), start.forks(reason.side));
                if !rules.misere() {
                    assert_eq!(tactic == Tactic::Line, wins.contains(reason.line[0]));
                    assert_eq!(
                        tactic == Tactic::Fork,
                        wins.is_empty() && forks.contains(reason.line[0])
                    );
                }
            }
        }
    }
}

#[test]
fn each_kind_of_game_gets_its_summary() {
    let gomoku = rules(15, 15, 5);
    let cases: [(Rules, &[usize], &str); 7] = [
        (
            Rules::CLASSIC,
            &[8, 4, 0, 2, 6, 3, 7],
            "Move 4, O on 2?? If they have several ways to fork, make them block where they cannot fork: 1, 3, 5 or 7. \
             This loses: X forks at 6",
        ),
        (
            Rules::CLASSIC,
            &[0, 3, 1, 4, 8, 5],
            "Move 5, X on 8?? If you have two in a line, take the win: 2. This turns a win into a loss",
        ),
        (
            Rules::CLASSIC,
            &[4, 0, 2, 1, 6],
            "Move 4, O on 1?? If they have two in a line, block it: 6. This loses: it leaves X's line",
        ),
        (Rules::CLASSIC, &[4, 0, 8, 2, 1, 7, 3, 5, 6], "No mistakes: both sides held the draw."),
        (rules(4, 4, 3), &[5, 0, 6, 4, 7], "X had a forced win from the start."),
        (
            gomoku,
            &[111, 96, 112, 128, 113, 224, 114, 110, 115],
            "Move 6, O on O15? Ignores X's open three, and loses: X makes",
        ),
        (misere(9, 9, 3), &[0, 80, 1, 60, 2], "Move 5, X on C1? Completes a line, and loses."),
    ];
    for (rules, moves, expected) in cases {
        let game = game(rules, moves);
        let summary = reviewed(&game).summary(&game, &Perspective::new(rules.labels()));
        assert!(summary.starts_with(expected), "{summary}");
    }
}

#[test]
fn on_large_boards_the_loser_always_has_a_turning_point_and_every_line_wins() {
    let mut chains = 0;
    for rules in [rules(9, 9, 5), exact(9, 9, 5), misere(7, 7, 4)] {
        for game in random_games(rules).take(4) {
            let review = reviewed(&game);
            assert!(review.turning_point(&game).is_some());
            for Mistake { ply, cell, better, reason, .. } in &review.mistakes {
                assert!(!better.is_empty() && !better.contains(*cell));
                let (Kind::Missed(tactic) | Kind::Allowed(tactic)) = reason.kind else { continue };
                let start =
                    game.position_at(ply + usize::from(reason.kind == Kind::Allowed(tactic)));
                assert_eq!(
                    after(start, &reason.line).outcome().unwrap().winner(),
                    Some(reason.side)
                );
                chains += usize::from(tactic == Tactic::ChainOfFours);
            }
        }
    }
    assert!(chains > 0);
}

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
fn a_threat_in_plain_sight_is_named_first_and_one_that_can_be_met_is_marked_even_when_the_game_is_lost()
 {
    let moves = "h8,h7,i9,j10,g9,i7,h9,j7,h10,k7,f7,l7";
    let review = reviewed(&Game::from_list(rules(15, 15, 5), Mark::X, moves).unwrap());
    let words =
        review.mistake_at(8).unwrap().reason.words(&Perspective::new(rules(15, 15, 5).labels()));
    assert!(words.starts_with("Turns a win into a loss: it misses an open four"), "{words}");
    // Against an open four, no block would have helped.
    assert_eq!(review.remark_at(10), None);
    let lost = reviewed(&game(Rules::CLASSIC, &[6, 2, 3, 0, 7, 1]));
    assert_eq!((lost.oversights[0].ply, lost.oversights[0].better), (4, cells(&[1])));
}

#[test]
fn a_win_is_told_as_it_was_played_if_that_was_as_fast() {
    for moves in [[4, 1, 0, 8, 6, 3, 2], [4, 1, 2, 6, 8, 5, 0]] {
        let game = game(Rules::CLASSIC, &moves);
        assert_eq!(reviewed(&game).mistakes[0].reason.line, game.moves()[2..]);
    }
}

#[test]
fn few_puzzles_in_a_set_are_wins_in_one_move() {
    for rules in [Rules::CLASSIC, rules(4, 4, 4)] {
        let set = puzzle_set(rules, 1, 20, None).unwrap();
        assert!(set.iter().filter(|puzzle| puzzle.value == Value::Win(1)).count() <= 4);
    }
}

#[test]
fn in_ultimate_the_reasons_speak_of_boards_and_every_line_and_puzzle_wins() {
    let mut words = String::new();
    for game in
        [false, true].into_iter().flat_map(|most| random_games(Rules::ultimate(most)).take(2))
    {
        for Mistake { ply, reason, grade, .. } in reviewed(&game).mistakes {
            words += &reason.words(&Perspective::new(reason.rules.labels()));
            assert!(
                grade != Grade::Proven
                    || !matches!(reason.kind, Kind::Weaker { .. })
                    || ply + 1 == game.moves().len()
            );
            let (Kind::Missed(_) | Kind::Allowed(_)) = reason.kind else { continue };
            let start = game.position_at(ply + usize::from(reason.side != reason.mover));
            assert_eq!(after(start, &reason.line).outcome().unwrap().winner(), Some(reason.side));
        }
    }
    assert!(
        ["can take that board", "a free move", "completes a line"]
            .iter()
            .all(|said| words.contains(said)),
        "{words}"
    );
    for puzzle in puzzle_set(Rules::ultimate(false), 1, 3, None).unwrap() {
        let end = after(puzzle.position, &puzzle.answer);
        assert_eq!(
            (puzzle.value.plies(), end.outcome().unwrap().winner()),
            (Some(puzzle.answer.len() as u16), Some(puzzle.position.turn()))
        );
    }
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads_and_shows_its_marks_as_it_goes() {
    for rules in [Rules::ultimate(false), rules(9, 9, 5)] {
        let (game, mut shown) = (random_games(rules).next().unwrap(), 0);
        let [one, three] = [1, 3].map(|threads| {
            review_as_it_goes(&game, threads, &Cancel::default(), |so_far| {
                shown += usize::from(!so_far.is_whole)
            })
        });
        assert!(one == three && one.is_whole && shown > 0, "{rules}");
    }
}

#[test]
fn in_ultimate_each_side_has_a_few_real_falls_and_each_says_what_happened() {
    for game in random_games(Rules::ultimate(false)).take(3) {
        let review = reviewed(&game);
        let falls =
            Vec::from_iter(review.mistakes.iter().filter(|mistake| mistake.had == Value::Unknown));
        assert!((2..=6).contains(&falls.len()), "{falls:?}");
        for Mistake { fall: [from, to], reason, .. } in falls {
            assert!(
                *from >= 15 && from > to && !matches!(reason.kind, Kind::Weaker { .. }),
                "{reason:?}"
            );
        }
    }
}

#[test]
fn a_player_is_told_of_their_own_moves_and_a_move_that_loses_is_said_to() {
    let told = |you, moves: &[usize]| {
        let game = game(Rules::CLASSIC, moves);
        reviewed(&game).summary(&game, &Perspective::to(you, Rules::CLASSIC.labels()))
    };
    assert_eq!(told(Mark::X, &[8, 4, 0, 2, 6, 3, 7]), "Your fork at 6 made two threats at once.");
    let rule = "At move 2 you played 1?? Against a corner, only the centre is safe: 4. This loses: X plays";
    assert!(told(Mark::O, &[0, 1, 4, 8, 6, 3, 2]).starts_with(rule));
    assert!(told(Mark::X, &[6, 2, 3, 0, 7, 1]).contains("urns a win into a loss"));
}
