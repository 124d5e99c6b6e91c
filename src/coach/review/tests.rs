//! The review, held to plain negamax on small boards.

use super::*;
use crate::coach::testing::{after, keeping};
use crate::coach::{Kind, Perspective, Tactic};
use crate::engine::negamax::Negamax;
use crate::game::Rules;
use crate::game::testing::{cells, exact, game, misere, random_games, rules};

fn reviewed(game: &Game) -> Review {
    review(game, &Cancel::default())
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
fn in_ultimate_the_reasons_speak_of_boards_and_every_line_wins() {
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
