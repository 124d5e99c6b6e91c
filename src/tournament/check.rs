//! Checking whether a player is perfect, which means that it never gives away a win or a draw.
//!
//! These words are used here:
//!
//! - The *examinee* is the player that is being checked.
//! - A *verdict* is what the check found out about one player.
//! - A *line of play* is one sequence of moves from the empty board.
//! - A move is *right* if it keeps the win or the draw that the position is worth. A *mistake* is
//!   any other reply.
//! - A *seat* is what is asked for the moves of one player, whether that is a level or a bot.
//! - A *slow fault* is a forfeit that can cost a whole time limit, because the bot was late or did
//!   not start.

use super::all_positions::ask_about_all_positions;
use super::examinee::{Examinee, is_right_reply, is_slow_fault};
use super::line_search::LineSearch;
use super::{CheckedGame, Verdict};
use crate::game::{Game, Mark, Rules};
use crate::players::{BotFaultKind, Player, Reply};

/// The most cells of a board on which a player can be checked. A board of this size has some hundred
/// thousand positions to ask about, and the next size has billions.
pub const MAX_CHECKED_CELLS: usize = 16;

/// Which positions a check asks a player about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CheckScope {
    /// The player is asked about the positions that its own play can lead to.
    OwnPlay,
    /// The player is also asked about the positions that its own play would never reach.
    AllPositions,
}

/// Tries every line of play against a player, as X and as O.
///
/// `on_ask` is called before each question that the player may take time over.
pub fn check(
    player: &Player,
    rules: Rules,
    seed: u64,
    scope: CheckScope,
    on_ask: &dyn Fn(),
) -> Verdict {
    let mut examinee = Examinee::new(player, rules, seed, on_ask);
    if player.is_bot() {
        find_out_if_restart_is_needed(&mut examinee, rules);
    }

    let mut search = LineSearch::new(&mut examinee, rules);
    search.try_every_line();
    if player.is_bot() {
        search.look_for_other_answers();
    }
    let mut verdict = search.into_verdict();

    if player.is_bot() && verdict.mistake.is_some() {
        verdict.seems_to_swap_rows_and_columns = examinee.seems_to_swap_rows_and_columns();
    }
    if scope == CheckScope::AllPositions {
        ask_about_all_positions(&mut examinee, rules, &mut verdict);
    }

    // The bot's process ends before a fresh one starts.
    drop(examinee);
    if player.is_bot()
        && let Some(mistake) = &verdict.mistake
    {
        let fresh_examinee = Examinee::new(player, rules, seed, on_ask);
        verdict.is_right_when_asked_alone = is_right_when_asked_alone(fresh_examinee, mistake);
    }
    verdict
}

/// Asks a bot about the empty board, and then about a board with a mark on the cell that it chose.
///
/// An engine that keeps its board until `RESTART` shows that only when a position repeats a cell that it
/// has already. Its seat must have noticed before any other question is asked.
fn find_out_if_restart_is_needed(examinee: &mut Examinee, rules: Rules) {
    let mut game = Game::new(rules, Mark::X);
    let first_answer = examinee.recall_or_ask(&game);
    if let [Reply::Move(cell)] = first_answer.replies[..] {
        game.play(cell).expect("a seat gives only legal moves");
        examinee.recall_or_ask(&game);
    }
}

/// Returns whether a bot that has been asked nothing else answers well in the position of its mistake.
fn is_right_when_asked_alone(mut fresh_examinee: Examinee, mistake: &CheckedGame) -> bool {
    if let Some(fault) = &mistake.fault {
        // A move that is printed twice spoils only the next question, so one question shows nothing.
        let needs_two_questions = fault.kind == BotFaultKind::MovedTwice;
        if needs_two_questions || is_slow_fault(fault) {
            return false;
        }
    }

    let game = mistake.game_before_last_reply();
    let answer = fresh_examinee.ask(&game);
    is_right_reply(game.position(), &answer.replies[0])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Level;
    use crate::game::testing::{misere, rules};
    use crate::tournament::AllPositionsScore;

    fn check_level(level: Level, rules: Rules) -> Verdict {
        check(&Player::Computer(level), rules, 1, CheckScope::OwnPlay, &|| ())
    }

    /// Returns in how many positions of 3x3 a level is right, and how many positions there are.
    fn score_in_all_positions(level: Level) -> AllPositionsScore {
        let verdict =
            check(&Player::Computer(level), Rules::CLASSIC, 1, CheckScope::AllPositions, &|| ());
        verdict.all_positions.unwrap()
    }

    #[test]
    fn expert_is_perfect_even_where_one_side_must_lose() {
        for rules in [Rules::CLASSIC, misere(3, 3, 3), rules(4, 3, 3)] {
            let verdict = check_level(Level::Expert, rules);
            assert_eq!(verdict.mistake, None);
            assert_eq!(verdict.loss, None);
            assert!(verdict.positions_asked > 100, "{verdict:?}");
        }
    }

    #[test]
    fn there_are_4520_positions_to_ask_about() {
        assert_eq!(
            score_in_all_positions(Level::Expert),
            AllPositionsScore { right: 4520, asked: 4520, total: 4520, why_given_up: None }
        );

        let right_at_easy = score_in_all_positions(Level::Easy).right;
        let right_at_medium = score_in_all_positions(Level::Medium).right;
        assert!(right_at_easy < right_at_medium);
        assert!(right_at_medium < 4520);
    }

    #[test]
    fn the_weaker_levels_err_and_lose_as_soon_as_their_rules_allow() {
        for (level, moves_to_mistake, moves_to_loss) in
            [(Level::Random, 2, 5), (Level::Medium, 2, 7), (Level::Hard, 3, 7)]
        {
            let verdict = check_level(level, Rules::CLASSIC);
            assert_eq!(verdict.mistake.unwrap().game.moves().len(), moves_to_mistake);
            assert_eq!(verdict.loss.unwrap().game.moves().len(), moves_to_loss);
        }
    }
}
