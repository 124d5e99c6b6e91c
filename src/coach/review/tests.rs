//! These tests check the review. On small boards they compare it with plain negamax.

use super::{Grade, Mistake, Review, review, review_with_progress, turning_point};
use crate::coach::perspective::Perspective;
use crate::coach::reason::{ReasonKind, Tactic};
use crate::coach::testing::{moves_keeping_result, winner_after};
use crate::engine::negamax::Negamax;
use crate::engine::{Cancel, Value};
use crate::game::testing::{cells, game, misere, no_overline, random_games, rules};
use crate::game::{Cells, Ending, Game, Mark, Outcome, Position, Rules};

fn review_of(game: &Game) -> Review {
    review(game, &Cancel::default())
}

/// A shown win is the forced win that a mistake's reason shows.
struct ShownWin {
    start: Position,
    tactic: Tactic,
}

/// Returns the forced win that a mistake's reason shows, if it has one, after asserting that its moves
/// do win for the side that the reason names.
fn checked_win(game: &Game, mistake: &Mistake) -> Option<ShownWin> {
    let reason = &mistake.reason;
    let win = match reason.kind {
        ReasonKind::Missed(tactic) => ShownWin { start: game.position_at(mistake.ply), tactic },
        ReasonKind::Allowed(tactic) => {
            ShownWin { start: game.position_at(mistake.ply + 1), tactic }
        }
        _ => return None,
    };
    assert_eq!(reason.mover, game.mover_at(mistake.ply));
    assert_eq!(reason.winner, win.start.turn());
    assert_eq!(winner_after(win.start, &reason.forced_win), Some(reason.winner));
    Some(win)
}

fn assert_chances_are_exact(game: &Game, review: &Review, negamax: &mut Negamax) {
    for (ply, &chance_of_x) in review.chances_of_x.iter().enumerate() {
        let position = game.position_at(ply);
        let chance_of_mover = match negamax.value(&position) {
            Value::Win(_) => 1.0,
            Value::Draw => 0.5,
            _ => 0.0,
        };
        match position.turn() {
            Mark::X => assert_eq!(chance_of_x, chance_of_mover),
            Mark::O => assert_eq!(chance_of_x, 1.0 - chance_of_mover),
        }
    }
}

fn assert_reason_is_true(game: &Game, mistake: &Mistake, negamax: &mut Negamax) {
    let reason = &mistake.reason;
    let Some(ShownWin { start, tactic }) = checked_win(game, mistake) else {
        assert_eq!(reason.kind, ReasonKind::CompletedLine);
        assert!(game.position_at(mistake.ply + 1).outcome().is_some());
        return;
    };
    assert_eq!(negamax.value(&start), Value::Win(reason.forced_win.len() as u16));

    if !game.rules().is_misere() {
        let first_cell = reason.forced_win[0];
        let immediate_wins = start.completing_cells(reason.winner);
        let begins_with_a_fork = start.forks(reason.winner).contains(first_cell);
        assert_eq!(tactic == Tactic::Line, immediate_wins.contains(first_cell));
        assert_eq!(tactic == Tactic::Fork, immediate_wins.is_empty() && begins_with_a_fork);
    }
}

#[test]
fn on_small_boards_every_mistake_is_found_and_every_reason_is_true() {
    for rules in [Rules::CLASSIC, misere(3, 3, 3), rules(4, 3, 3), no_overline(4, 3, 3)] {
        let mut negamax = Negamax::default();
        for game in random_games(rules).take(100) {
            let review = review_of(&game);
            assert_chances_are_exact(&game, &review, &mut negamax);

            for (ply, &played) in game.moves().iter().enumerate() {
                let best_moves = moves_keeping_result(&mut negamax, &game.position_at(ply));
                if best_moves.contains(played) {
                    assert_eq!(review.mistake_at(ply), None);
                    continue;
                }
                let mistake = review.mistake_at(ply).expect("the mistake is found");
                assert_eq!(mistake.better, best_moves);
                assert_eq!(mistake.grade, Grade::Proven);
                assert_reason_is_true(&game, mistake, &mut negamax);
            }
        }
    }
}

#[track_caller]
fn assert_summary_begins(rules: Rules, moves: &[usize], expected: &str) {
    let game = game(rules, moves);
    let summary = review_of(&game).summary(&game, &Perspective::onlooker(rules.labels()));
    assert!(summary.starts_with(expected), "{summary}");
}

#[test]
fn each_kind_of_game_gets_its_summary() {
    assert_summary_begins(
        Rules::CLASSIC,
        &[8, 4, 0, 2, 6, 3, 7],
        "O's mark at 2 let X make two lines at once, so 1 was better.",
    );
    assert_summary_begins(
        Rules::CLASSIC,
        &[0, 3, 1, 4, 8, 5],
        "X could have won at 2, but played 8.",
    );
    assert_summary_begins(
        Rules::CLASSIC,
        &[4, 0, 2, 1, 6],
        "X had two in a line, so O needed to block at 6.",
    );
    assert_summary_begins(
        Rules::CLASSIC,
        &[4, 0, 8, 2, 1, 7, 3, 5, 6],
        "Nobody made a mistake, so it is a draw.",
    );
    assert_summary_begins(
        rules(4, 4, 3),
        &[5, 0, 6, 4, 7],
        "X had a sure way to win from the start.",
    );
    assert_summary_begins(
        misere(9, 9, 3),
        &[0, 80, 1, 60, 2],
        "The game turned at move 5: C1 made a line, which loses.",
    );
}

#[test]
fn the_summary_of_a_long_game_numbers_the_move_and_says_what_it_did() {
    let gomoku = rules(15, 15, 5);
    let game = game(gomoku, &[111, 97, 112, 127, 113, 224, 114, 110, 115]).with_opening(5);
    let summary = review_of(&game).summary(&game, &Perspective::onlooker(gomoku.labels()));
    assert_eq!(summary, "The game turned at move 6: O15 did not block X's line of three.");
}

/// O could still have blocked here, but had so little hope that the missed block cost less than 5 points.
#[test]
fn the_summary_of_a_game_that_began_badly_does_not_claim_that_nothing_could_be_done() {
    let gomoku = rules(15, 15, 5);
    let game = game(gomoku, &[111, 96, 112, 97, 113, 224, 114, 110, 115]).with_opening(5);
    let summary = review_of(&game).summary(&game, &Perspective::onlooker(gomoku.labels()));
    assert_eq!(summary, "X had a large lead from the given moves, and won.");
}

#[test]
fn on_large_boards_the_loser_always_has_a_turning_point_and_every_line_wins() {
    let mut tactics = Vec::new();
    for rules in [rules(9, 9, 5), no_overline(9, 9, 5), misere(7, 7, 4)] {
        for game in random_games(rules).take(4) {
            let review = review_of(&game);
            assert!(review.turning_point().is_some());

            for mistake in &review.mistakes {
                assert!(!mistake.better.is_empty());
                assert!(!mistake.better.contains(mistake.cell));
                if let Some(win) = checked_win(&game, mistake) {
                    tactics.push(win.tactic);
                }
            }
        }
    }
    assert!(tactics.contains(&Tactic::ChainOfFours));
}

#[test]
fn the_headline_of_a_long_game_is_the_largest_fall_and_a_thrown_win_is_played_out() {
    let gomoku = rules(15, 15, 5);
    let moves = "h8,h7,g8,f8,i8,k8,g7,g9,i9,f6,k11,j10,i10,i11,i6,i7,h10,f7,f9,k9,h12,j8,h11,h9,h14,\
                 h13,l10,g5,h6,f5,f4,l8,m7,e7,j12,i13,n8,m9,h4,k7,k6,n10,j6,o11";
    let game = Game::from_list(gomoku, Mark::X, moves).unwrap();
    let review = review_of(&game);

    let summary = review.summary(&game, &Perspective::onlooker(gomoku.labels()));
    assert!(summary.starts_with("At move 11 X threw away a win"), "{summary}");
    let turning_point = review.turning_point().unwrap();
    assert!(turning_point.reason.is_missed_win());
    assert!(checked_win(&game, turning_point).is_some());
    assert_no_remark_in_a_lost_game(&game, &review);
}

/// Returns the chance that the side which moves at `ply` had, after so many moves.
fn movers_chance(game: &Game, review: &Review, ply: usize, moves_made: usize) -> f64 {
    let chance_of_x = review.chances_of_x[moves_made];
    if game.mover_at(ply) == Mark::X { chance_of_x } else { 1.0 - chance_of_x }
}

#[track_caller]
fn assert_no_remark_in_a_lost_game(game: &Game, review: &Review) {
    for remark in review.remarks() {
        let chance_at_start = movers_chance(game, review, remark.ply, remark.ply % 2);
        let least_hope = (chance_at_start / 2.0).min(0.15) - 0.001;
        let had_hope = movers_chance(game, review, remark.ply, remark.ply) > least_hope;
        assert!(had_hope || review.turning_point() == Some(remark), "{remark:?}");
    }
}

#[test]
fn a_turning_point_is_a_mistake_with_a_better_move_and_no_later_fall_of_the_losers_is_larger() {
    let mut turning_points = 0;
    for (game, review) in reviewed_games_of_every_kind() {
        if !game.rules().is_tiny() {
            assert_no_remark_in_a_lost_game(&game, &review);
        }
        let expected_ply = turning_point::turning_point_ply(&game, &review.chances_of_x);
        assert_eq!(review.turning_point().map(|mistake| mistake.ply), expected_ply);
        let Some(mistake) = review.turning_point() else { continue };
        turning_points += 1;

        assert_eq!(game.outcome(), Some(Outcome::win_for(mistake.mover.other())));
        assert!(!mistake.better.is_empty() && !mistake.better.contains(mistake.cell));
        let fall_at = |ply| {
            movers_chance(&game, &review, ply, ply) - movers_chance(&game, &review, ply, ply + 1)
        };
        for later_ply in game.plies_of(mistake.mover).filter(|&ply| ply > mistake.ply) {
            assert!(fall_at(later_ply) <= fall_at(mistake.ply) + 1e-9);
        }
    }
    assert!(turning_points > 100);
}

#[test]
fn a_game_that_slid_away_blames_no_single_move() {
    let mut game = game(rules(15, 15, 5), &[112, 113, 114, 115, 116, 117]);
    game.end(Ending::Resigned(Mark::X));
    let chances_of_x = vec![0.26, 0.215, 0.215, 0.17, 0.17, 0.125, 0.125];
    let review = Review { chances_of_x, ..Review::UNJUDGED };

    let summary = review.summary(&game, &Perspective::of_player(Mark::X, game.rules().labels()));
    assert_eq!(summary, "Your chances slid away in small steps, over moves 1 to 5.");
}

#[test]
fn a_missed_win_is_named_first_and_a_threat_that_no_block_could_stop_is_not_marked() {
    let gomoku = rules(15, 15, 5);
    let moves = "h8,h7,i9,j10,g9,i7,h9,j7,h10,k7,f7,l7";
    let review = review_of(&Game::from_list(gomoku, Mark::X, moves).unwrap());

    let mistake = review.mistake_at(8).unwrap();
    let words = mistake.reason.for_json(&Perspective::onlooker(gomoku.labels()));
    assert!(words.starts_with("Turns a win into a loss: it misses an open four"), "{words}");

    // Against an open four, no block would have helped.
    assert_eq!(review.remark_at(10), None);
}

#[test]
fn a_threat_that_could_be_blocked_is_an_oversight_even_when_the_game_is_lost() {
    let review = review_of(&game(Rules::CLASSIC, &[6, 2, 3, 0, 7, 1]));
    let oversight = &review.oversights[0];
    assert_eq!(oversight.ply, 4);
    assert_eq!(oversight.better, cells(&[1]));
}

#[test]
fn a_win_is_told_as_it_was_played_if_that_was_as_fast() {
    for moves in [[4, 1, 0, 8, 6, 3, 2], [4, 1, 2, 6, 8, 5, 0]] {
        let game = game(Rules::CLASSIC, &moves);
        let review = review_of(&game);
        assert_eq!(review.mistakes[0].reason.forced_win, game.moves()[2..]);
    }
}

#[test]
fn in_ultimate_the_reasons_speak_of_boards_and_every_line_wins() {
    let mut all_words = String::new();
    for most_boards in [false, true] {
        let rules = Rules::ultimate(most_boards);
        for game in random_games(rules).take(2) {
            for mistake in review_of(&game).mistakes {
                all_words += &mistake.reason.for_json(&Perspective::onlooker(rules.labels()));
                checked_win(&game, &mistake);

                let has_vague_reason = matches!(mistake.reason.kind, ReasonKind::Weaker(_));
                if mistake.grade == Grade::Proven && has_vague_reason {
                    assert_eq!(mistake.ply + 1, game.moves().len(), "it is not the last move");
                }
            }
        }
    }

    for phrase in ["can take that board", "a free move", "completes a line"] {
        assert!(all_words.contains(phrase), "{all_words}");
    }
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads_and_shows_its_remarks_as_it_goes() {
    for rules in [Rules::ultimate(false), rules(9, 9, 5)] {
        let game = random_games(rules).next().unwrap();
        let mut unfinished_reviews_shown = 0;
        let mut on_progress = |so_far: &Review| {
            if !so_far.is_finished {
                unfinished_reviews_shown += 1;
            }
        };

        let on_one_thread = review_with_progress(&game, 1, &Cancel::default(), &mut on_progress);
        let on_three_threads = review_with_progress(&game, 3, &Cancel::default(), &mut on_progress);

        assert_eq!(on_one_thread, on_three_threads, "{rules}");
        assert!(on_one_thread.is_finished, "{rules}");
        assert!(unfinished_reviews_shown > 0, "{rules}");
    }
}

#[test]
fn in_ultimate_each_side_has_a_few_real_drops_and_each_says_what_happened() {
    for game in random_games(Rules::ultimate(false)).take(3) {
        let mut drops = review_of(&game).mistakes;
        drops.retain(|mistake| mistake.value_before == Value::Unknown);
        assert!((2..=6).contains(&drops.len()), "{drops:?}");

        for mistake in drops {
            assert!(mistake.percent_before >= 15, "{mistake:?}");
            assert!(mistake.percent_before > mistake.percent_after, "{mistake:?}");
            assert!(!matches!(mistake.reason.kind, ReasonKind::Weaker(_)), "{mistake:?}");
        }
    }
}

/// Returns the summary of a game of 3x3 for the player of the side `you`.
fn summary_for(you: Mark, moves: &[usize]) -> String {
    let game = game(Rules::CLASSIC, moves);
    review_of(&game).summary(&game, &Perspective::of_player(you, Rules::CLASSIC.labels()))
}

#[test]
fn a_player_is_told_of_their_own_moves() {
    let after_a_win = summary_for(Mark::X, &[8, 4, 0, 2, 6, 3, 7]);
    assert_eq!(after_a_win, "Your mark at 6 made two ways to win.");

    let after_a_loss = summary_for(Mark::O, &[0, 1, 4, 8, 6, 3, 2]);
    assert_eq!(after_a_loss, "Your mark at 1 let X make two lines at once, so 4 was better.");

    let after_a_missed_win = summary_for(Mark::X, &[6, 2, 3, 0, 7, 1]);
    assert_eq!(after_a_missed_win, "Your mark at 3 missed a way to win, so 0 was better.");
}

#[test]
fn a_printed_reason_names_the_bad_move_and_then_the_good_ones() {
    let review = review_of(&game(Rules::CLASSIC, &[4, 0, 2, 1]));
    assert_eq!(
        review.mistakes[0].explanation(&Perspective::onlooker(Rules::CLASSIC.labels())),
        "Playing 1 loses: it leaves X's line unblocked at 6. Better: 6. \
         If they have two in a line, block it."
    );
}

/// Returns seeded games on each kind of board, with their reviews. Each game comes once as it was played,
/// and on the small boards once more, given up before its last move.
fn reviewed_games_of_every_kind() -> Vec<(Game, Review)> {
    let mut games = Vec::new();
    for rules in [Rules::CLASSIC, misere(3, 3, 3), rules(4, 3, 3)] {
        for game in random_games(rules).take(100) {
            let mut given_up = game.clone();
            given_up.undo_to(game.moves().len() - 1);
            given_up.end(Ending::Resigned(given_up.position().turn()));
            games.extend([game, given_up]);
        }
    }
    for rules in [rules(7, 7, 5), misere(6, 6, 4), Rules::ultimate(false), Rules::ultimate(true)] {
        games.extend(random_games(rules).take(3));
    }

    let mut reviewed = Vec::new();
    for game in games {
        let review = review_of(&game);
        reviewed.push((game, review));
    }
    reviewed
}

#[track_caller]
fn assert_has_no_term_of_art(text: &str) {
    for term in ["?", "fork", "force", "ply", "proven", "oversight", "threat", "open t", "open f"] {
        // The one rule of thumb that has the word "fork" says what it means.
        let unexplained = text.replace("a fork, two lines of two at once", "");
        assert!(!unexplained.contains(term), "{term:?} in {text:?}");
    }
}

#[track_caller]
fn assert_is_one_short_sentence(text: &str) {
    const MOST_WORDS: usize = 16;
    assert!(text.split(' ').count() <= MOST_WORDS, "{text}");
    assert!(!text.contains(". "), "{text}");
    assert_has_no_term_of_art(text);
}

/// Asserts that each line of a mistake's play-out runs through marks of its own side, and that the
/// play-out of a game in a row ends where the winner cannot be stopped.
fn check_play_out(game: &Game, mistake: &Mistake) {
    let reason = &mistake.reason;
    if reason.forced_win.len() <= 1 {
        return;
    }
    let start_ply = if reason.is_missed_win() { mistake.ply } else { mistake.ply + 1 };

    let mut empty_cells = Cells::NONE;
    for step in mistake.play_out(game) {
        let mut position = game.position_at(start_ply);
        for (cell, mark) in step.moves {
            assert_eq!(position.turn(), mark);
            position.play(cell);
        }
        for line in step.threat_lines.iter().filter(|line| !line.is_of_boards) {
            assert_eq!(line.marks - position.marks(line.side), Cells::NONE, "{mistake:?}");
        }
        empty_cells = step.threat_lines.iter().flat_map(|line| line.empty_cells).collect();
    }
    if !game.rules().is_misere() && !game.rules().is_ultimate() {
        assert!(empty_cells.len() >= 2, "{mistake:?}");
    }
}

#[test]
fn on_every_kind_of_board_the_screen_gets_short_plain_words_and_true_lines() {
    for (game, review) in reviewed_games_of_every_kind() {
        for you in [None, Some(Mark::X), Some(Mark::O)] {
            let perspective =
                Perspective { you, ..Perspective::onlooker(game.rules().screen_labels()) };
            assert_is_one_short_sentence(&review.summary(&game, &perspective));

            // Any mistake could be the one that decides another game.
            for mistake in review.remarks() {
                assert_is_one_short_sentence(&mistake.short_clause(&perspective));
                assert_has_no_term_of_art(&mistake.comment_for_screen(&perspective));
            }
        }
        for mistake in &review.mistakes {
            check_play_out(&game, mistake);
        }
    }
}
