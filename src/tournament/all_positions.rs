//! Asking a player about every position that a game can reach, including those that its own play never
//! would. The number of right answers ranks players that are not perfect.
//!
//! These words are used here:
//!
//! - The *examinee* is the player that is being checked.
//! - A *verdict* is what the check found out about one player.
//! - A move is *right* if it keeps the win or the draw that the position is worth. A *mistake* is
//!   any other reply.
//! - A bot *forfeits*, and so loses, when it fails to give a legal move in time.
//! - A *slow fault* is a forfeit that can cost a whole time limit, because the bot was late or did
//!   not start.

use rustc_hash::FxHashSet;

use super::examinee::{Examinee, is_right_reply, is_slow_fault};
use super::{AllPositionsScore, CheckedGame, Verdict};
use crate::game::{Game, Mark, Rules};
use crate::players::Reply;

/// After this many forfeits in a row, a bot is asked no more.
const MAX_FORFEITS_IN_A_ROW: usize = 50;

/// Asks about every position, and puts the number of right answers in the verdict. The first wrong answer
/// becomes the verdict's mistake, unless it has one already.
///
/// A bot is given up on after many forfeits in a row, or after one that took time, and the remaining
/// positions count as wrong. `had_slow_fault` says that it has made such a forfeit already.
pub fn ask_about_all_positions(
    examinee: &mut Examinee,
    rules: Rules,
    had_slow_fault: bool,
    verdict: &mut Verdict,
) {
    let games = one_game_for_each_position(rules);
    let right_count =
        if had_slow_fault { 0 } else { count_right_answers(examinee, &games, verdict) };
    verdict.all_positions = Some(AllPositionsScore { right: right_count, total: games.len() });
}

fn count_right_answers(examinee: &mut Examinee, games: &[Game], verdict: &mut Verdict) -> usize {
    // A bot that swaps rows and columns names a taken cell in over a thousand positions, and starting it
    // afresh each time would be slow.
    examinee.keep_running_after_illegal_moves();

    let mut right_count = 0;
    let mut forfeits_in_a_row = 0;
    for game in games {
        let Some(wrong_reply) = first_wrong_reply(examinee, game) else {
            right_count += 1;
            forfeits_in_a_row = 0;
            continue;
        };
        if verdict.mistake.is_none() {
            let players_side = game.position().turn();
            verdict.mistake = Some(CheckedGame::after_reply(players_side, game, &wrong_reply));
        }

        if let Reply::Forfeit(fault) = &wrong_reply {
            forfeits_in_a_row += 1;
            if is_slow_fault(fault) || forfeits_in_a_row == MAX_FORFEITS_IN_A_ROW {
                break;
            }
        } else {
            forfeits_in_a_row = 0;
        }
    }
    right_count
}

fn first_wrong_reply(examinee: &mut Examinee, game: &Game) -> Option<Reply> {
    let answer = examinee.recall_or_ask(game);
    answer.replies.into_iter().find(|reply| !is_right_reply(game.position(), reply))
}

/// Returns a game for each unfinished position that can be reached when X starts, shortest first.
fn one_game_for_each_position(rules: Rules) -> Vec<Game> {
    let mut games = vec![Game::new(rules, Mark::X)];
    let mut reached = FxHashSet::default();

    // The list is its own queue: each game in it is extended by every legal move in turn.
    let mut extended_count = 0;
    while let Some(game) = games.get(extended_count).cloned() {
        for cell in game.position().legal_moves() {
            let mut longer_game = game.clone();
            longer_game.play(cell).expect("the move is legal");
            if longer_game.outcome().is_some() {
                continue;
            }
            let is_new = reached.insert(longer_game.position().pack());
            if is_new {
                games.push(longer_game);
            }
        }
        extended_count += 1;
    }
    games
}
