//! Trying every line of play against a player, as X and as O. It goes a ply at a time, so the first
//! mistake that it finds ends a shortest game.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::examinee::{Examinee, is_right, keeps_value};
use super::{Example, Sample, Verdict};
use crate::engine::{Cancel, Oracle, Value};
use crate::game::{Cell, Game, Mark, Outcome, Position, Rules};
use crate::players::{BotFault, BotFaultKind, Player, Reply};

/// A board of this size has some hundred thousand positions to ask about, and the next billions.
pub const MOST_CHECKED_CELLS: usize = 16;
/// Up to this size, a position is asked about once for each order of moves that leads to it.
const MOST_CELLS_FOR_EVERY_ORDER: usize = 9;
/// How many times a bot must give the same opening before it is believed not to vary. A bot that
/// tosses a coin between two openings does so once in 64 checks. The empty board is the slowest
/// question for a minimax, so each further time would add much to the cost of a check.
const TIMES_ASKED_TO_OPEN: usize = 7;
/// How long the quick questions are repeated, in search of a mistake that the bot makes only rarely.
const TIME_FOR_QUICK_QUESTIONS: Duration = Duration::from_secs(2);
/// Asking about every position ends early after this many forfeits in a row, or one that took time.
const MOST_FORFEITS: usize = 50;

struct Check<'a> {
    examinee: Examinee<'a>,
    rules: Rules,
    /// Of the empty board, to X.
    value: Value,
    questions: Vec<Question>,
    /// The positions that have been reached, on a board where each is followed only once.
    seen: FxHashSet<(u8, u32)>,
    verdict: Verdict,
    /// The forfeit that ended the search, if one did.
    last_fault: Option<BotFault>,
}

struct Question {
    moves: Vec<Cell>,
    replies: Vec<Reply>,
    times_asked: usize,
    /// How long the latest answer took.
    took: Duration,
}

/// With `everywhere`, it is also asked about the positions that its own play would never reach.
pub fn check(
    player: &Player,
    rules: Rules,
    seed: u64,
    everywhere: bool,
    on_ask: &dyn Fn(),
) -> Verdict {
    let mut check = Check {
        examinee: Examinee::new(player, rules, seed, on_ask),
        rules,
        value: Oracle::new(&Position::new(rules, Mark::X), &Cancel::default()).value(0),
        questions: Vec::new(),
        seen: FxHashSet::default(),
        verdict: Verdict::default(),
        last_fault: None,
    };
    // An engine that needs RESTART shows it only when a position repeats a cell, so that comes first.
    if player.is_bot()
        && let [Reply::Move(cell)] = check.examinee.recall(&check.game(&[])).0[..]
    {
        check.examinee.recall(&check.game(&[cell]));
    }
    check.follow(Mark::BOTH.map(|side| (side, Vec::new())).into());
    if player.is_bot() {
        check.repeat_every_question();
        check.repeat_the_opening();
        check.repeat_quick_questions();
    }
    if !check.tries_every_order() && !check.examinee.tells_all_its_choices() {
        check.verdict.sample.get_or_insert(Sample::OneOrder);
    }
    check.verdict.positions = check.examinee.positions();
    check.verdict.seems_to_swap =
        check.verdict.mistake.is_some() && player.is_bot() && check.examinee.seems_to_swap();
    if everywhere {
        check.ask_everywhere();
    }
    let mut verdict = check.verdict;
    drop(check.examinee);
    verdict.is_right_alone = player.is_bot()
        && verdict.mistake.as_ref().is_some_and(|mistake| {
            is_right_alone(Examinee::new(player, rules, seed, on_ask), mistake)
        });
    verdict
}

impl Check<'_> {
    fn game(&self, moves: &[Cell]) -> Game {
        Game::replay(self.rules, Mark::X, moves).expect("only legal moves are kept")
    }

    /// A level sees only the position, but a bot is sent the moves in their order.
    const fn tries_every_order(&self) -> bool {
        self.rules.cell_count() <= MOST_CELLS_FOR_EVERY_ORDER
            && !self.examinee.tells_all_its_choices()
    }

    /// Plays on from each of the `lines`, with the player on the side that is given.
    fn follow(&mut self, mut lines: VecDeque<(Mark, Vec<Cell>)>) {
        while let Some((side, moves)) = lines.pop_front() {
            let game = self.game(&moves);
            let replies = if game.position().turn() != side {
                game.position().legal_moves().iter().map(Reply::Move).collect()
            } else {
                // A position with under two marks has one order of moves, and may have been asked already.
                let (replies, took) = if moves.len() < 2 {
                    self.examinee.recall(&game)
                } else {
                    self.examinee.ask(&game)
                };
                self.questions.push(Question {
                    moves,
                    replies: replies.clone(),
                    times_asked: 1,
                    took,
                });
                replies
            };
            for reply in replies {
                lines.extend(self.judge(side, &game, &reply));
                if self.is_over() {
                    return;
                }
            }
        }
    }

    /// Notes a mistake or a loss, and gives the line that goes on from the reply, if it is to be followed.
    fn judge(&mut self, side: Mark, game: &Game, reply: &Reply) -> Option<(Mark, Vec<Cell>)> {
        let (position, next) = (game.position(), Example::new(side, game, reply));
        // An earlier wrong answer may have been the second copy of a move.
        let is_doubled =
            next.fault.as_ref().is_some_and(|fault| fault.kind == BotFaultKind::MovedTwice);
        let is_first = position.turn() == side && self.verdict.mistake.is_none();
        if is_doubled || is_first && !is_right(position, reply) {
            self.verdict.mistake = Some(next.clone());
        }
        let is_lost_anyway =
            if side == Mark::X { self.value.is_loss() } else { self.value.is_win() };
        let outcome = next.game.outcome();
        if outcome == Some(Outcome::win_for(side.other())) && !is_lost_anyway {
            self.verdict.loss.get_or_insert_with(|| next.clone());
        }
        self.last_fault = next.fault;
        let goes_on = outcome.is_none()
            && (self.tries_every_order()
                || self.seen.insert((side as u8, next.game.position().pack())));
        goes_on.then(|| (side, next.game.moves().to_vec()))
    }

    /// After a forfeit, going on could take its whole time for every position.
    const fn is_over(&self) -> bool {
        self.last_fault.is_some() || (self.verdict.mistake.is_some() && self.verdict.loss.is_some())
    }

    /// Asks each question of the first pass a second time, however long its answer takes.
    fn repeat_every_question(&mut self) {
        for index in 0..self.questions.len() {
            if self.verdict.mistake.is_some() {
                return;
            }
            self.repeat(index);
        }
    }

    /// Asks about the empty board until the bot has varied, or has been asked often enough.
    fn repeat_the_opening(&mut self) {
        // The first pass begins with the empty board.
        const EMPTY_BOARD: usize = 0;

        while self.questions[EMPTY_BOARD].times_asked < TIMES_ASKED_TO_OPEN {
            let has_varied = self.verdict.sample == Some(Sample::Varies);
            if has_varied || self.verdict.mistake.is_some() {
                return;
            }
            self.repeat(EMPTY_BOARD);
        }
    }

    /// Repeats questions until the time is up or a mistake is found. A question's share of the time
    /// grows with the number of wrong moves that it offers, so the quick ones where a stray move would
    /// show are asked most.
    fn repeat_quick_questions(&mut self) {
        let started = Instant::now();
        let mut queue = BinaryHeap::new();
        while self.verdict.mistake.is_none() && started.elapsed() < TIME_FOR_QUICK_QUESTIONS {
            // A new answer leads to new questions, which join the queue.
            for (index, question) in self.questions.iter().enumerate().skip(queue.len()) {
                let position = *self.game(&question.moves).position();
                let legal = position.legal_moves();
                let wrong = legal.filter(|cell| !keeps_value(&position, cell));
                let weight = 3 + 15 * wrong.len() as u32 / legal.len() as u32;
                queue.push((Reverse(question.took / weight), weight, index));
            }
            let Some((Reverse(spent), weight, index)) = queue.pop() else { return };
            self.repeat(index);
            queue.push((Reverse(spent + self.questions[index].took / weight), weight, index));
        }
    }

    /// Asks one question again. If the answer is a new one, it is judged and play goes on from it.
    fn repeat(&mut self, index: usize) {
        let game = self.game(&self.questions[index].moves);
        let (replies, took) = self.examinee.ask(&game);
        self.questions[index].times_asked += 1;
        self.questions[index].took = took;
        for reply in replies {
            if !self.questions[index].replies.contains(&reply) {
                self.verdict.sample = Some(Sample::Varies);
                let line = self.judge(game.position().turn(), &game, &reply);
                self.questions[index].replies.push(reply);
                self.follow(line.into_iter().collect());
            }
        }
    }

    fn ask_everywhere(&mut self) {
        // A player that swaps rows and columns names a taken cell in over a thousand positions.
        self.examinee.keep_running_after_illegal_moves();
        let gave_up = self.last_fault.as_ref().is_some_and(takes_time);
        let mut forfeits = if gave_up { MOST_FORFEITS } else { 0 };
        let (mut games, mut seen) = (VecDeque::from([self.game(&[])]), FxHashSet::default());
        let (mut right, mut count) = (0, 0);
        while let Some(game) = games.pop_front() {
            let position = game.position();
            count += 1;
            if forfeits < MOST_FORFEITS {
                let wrong = self
                    .examinee
                    .recall(&game)
                    .0
                    .into_iter()
                    .find(|reply| !is_right(position, reply));
                right += usize::from(wrong.is_none());
                forfeits = match &wrong {
                    Some(Reply::Forfeit(fault)) if takes_time(fault) => MOST_FORFEITS,
                    Some(Reply::Forfeit(_)) => forfeits + 1,
                    _ => 0,
                };
                if let Some(reply) = wrong {
                    self.verdict
                        .mistake
                        .get_or_insert_with(|| Example::new(position.turn(), &game, &reply));
                }
            }
            let next = position
                .legal_moves()
                .iter()
                .map(|cell| Example::new(Mark::X, &game, &Reply::Move(cell)).game);
            games.extend(
                next.filter(|next| next.outcome().is_none() && seen.insert(next.position().pack())),
            );
        }
        self.verdict.everywhere = Some((right, count));
    }
}

fn takes_time(fault: &BotFault) -> bool {
    fault.is_at_start || fault.kind == BotFaultKind::Late
}

/// A move that is printed twice spoils only the next question, so there a fresh process shows nothing.
fn is_right_alone(mut fresh: Examinee, mistake: &Example) -> bool {
    let is_pointless =
        |fault: &BotFault| takes_time(fault) || fault.kind == BotFaultKind::MovedTwice;
    let question = mistake.question();
    !mistake.fault.as_ref().is_some_and(is_pointless)
        && is_right(question.position(), &fresh.recall(&question).0[0])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Level;
    use crate::game::testing::{misere, rules};

    #[test]
    fn expert_is_perfect_even_where_one_side_must_lose() {
        for rules in [Rules::CLASSIC, misere(3, 3, 3), rules(4, 3, 3)] {
            let verdict = check(&Player::Computer(Level::Expert), rules, 1, false, &|| ());
            assert!(
                verdict.mistake.is_none() && verdict.loss.is_none() && verdict.positions > 100,
                "{verdict:?}"
            );
        }
    }

    #[test]
    fn there_are_4520_positions_to_ask_about() {
        let right = |level| {
            check(&Player::Computer(level), Rules::CLASSIC, 1, true, &|| ()).everywhere.unwrap()
        };
        assert_eq!(right(Level::Expert), (4520, 4520));
        assert!(right(Level::Easy).0 < right(Level::Medium).0 && right(Level::Medium).0 < 4520);
    }

    #[test]
    fn the_weaker_levels_err_and_lose_as_soon_as_their_rules_allow() {
        for (level, lengths) in
            [(Level::Random, [2, 5]), (Level::Medium, [2, 7]), (Level::Hard, [3, 7])]
        {
            let verdict = check(&Player::Computer(level), Rules::CLASSIC, 1, false, &|| ());
            assert_eq!(
                [verdict.mistake, verdict.loss].map(|found| found.unwrap().game.moves().len()),
                lengths
            );
        }
    }
}
