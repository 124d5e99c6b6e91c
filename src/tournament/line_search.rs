//! Trying every line of play against a player, as X and as O.
//!
//! The search follows the player's own answers, and every legal move of its opponent. It is breadth
//! first, so the first mistake that it finds ends a shortest game. A bot that makes no mistake is then
//! asked again, because one answer proves nothing about a bot that chooses at random.
//!
//! These words are used here:
//!
//! - A *line of play* is one sequence of moves from the empty board.
//! - The *examinee* is the player that is being checked.
//! - A *verdict* is what the check found out about one player.
//! - A move is *right* if it keeps the win or the draw that the position is worth. A *mistake* is
//!   any other reply.
//! - A *fault* is the way in which a bot failed to give a legal move, such as crashing or being
//!   late. It *forfeits* the game by that.
//! - A *packed* position is one whose marks are held in a single number.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::examinee::{Examinee, is_right_reply, right_moves};
use super::{CheckedGame, Verdict, WhySampled};
use crate::engine::{Cancel, Oracle, Value};
use crate::game::{BySide, Cell, Game, Mark, Outcome, Position, Rules};
use crate::players::{BotFault, BotFaultKind, Reply};

/// On a board of up to this many cells, a position is asked about once for each order of moves that
/// leads to it.
const MAX_CELLS_FOR_EVERY_ORDER: usize = 9;
/// How many times a bot must give the same first move before it is believed not to vary. A bot that
/// tosses a coin between two first moves does so once in 64 checks. The empty board is the slowest
/// question for a minimax, so each further time would add much to the cost of a check.
const TIMES_ASKED_FOR_FIRST_MOVE: usize = 7;
/// How long the quick questions are repeated, in search of a mistake that the bot makes only rarely.
const TIME_FOR_QUICK_QUESTIONS: Duration = Duration::from_secs(2);

pub struct LineSearch<'search, 'examinee> {
    examinee: &'search mut Examinee<'examinee>,
    rules: Rules,
    /// What the empty board is worth to X with perfect play.
    starting_value: Value,
    /// Every question that the search has asked, beginning with the empty board.
    questions: Vec<Question>,
    /// The packed positions that have been reached with the player on each side. They are kept only if
    /// each position is followed once, whatever the order of its moves.
    reached: BySide<FxHashSet<u32>>,
    verdict: Verdict,
    /// The forfeit that ended the search, if one did.
    final_fault: Option<BotFault>,
}

/// An unfinished game that the search has yet to play on from.
struct LineOfPlay {
    players_side: Mark,
    moves: Vec<Cell>,
}

/// A game in which the player has been asked for its move.
struct Question {
    moves: Vec<Cell>,
    /// Each different reply that the player has given.
    replies: Vec<Reply>,
    times_asked: usize,
    /// How long the latest answer took.
    answer_time: Duration,
}

/// A question in the queue of quick ones. The derived order puts first the one that has had the least
/// time for its weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuedQuestion {
    /// The time that the question's answers have taken, divided by its weight.
    weighted_time: Reverse<Duration>,
    weight: u32,
    index: usize,
}

impl<'search, 'examinee> LineSearch<'search, 'examinee> {
    pub fn new(examinee: &'search mut Examinee<'examinee>, rules: Rules) -> Self {
        let empty_board = Position::new(rules, Mark::X);
        // The solver answers on every board that can be checked, so the prover gets a budget of 0
        // nodes.
        let starting_value = Oracle::new(&empty_board, &Cancel::default()).value(0);
        Self {
            examinee,
            rules,
            starting_value,
            questions: Vec::new(),
            reached: BySide::default(),
            verdict: Verdict::default(),
            final_fault: None,
        }
    }

    /// Makes the first pass, which plays every line from the empty board with the player on each side.
    pub fn try_every_line(&mut self) {
        let as_x = LineOfPlay { players_side: Mark::X, moves: Vec::new() };
        let as_o = LineOfPlay { players_side: Mark::O, moves: Vec::new() };
        self.follow_lines(VecDeque::from([as_x, as_o]));
    }

    /// Repeats the questions of the first pass to see whether the player varies, and follows each new
    /// answer. It stops at the first mistake.
    ///
    /// The first two steps count their questions, so they find the same on a slow machine as on a fast
    /// one.
    pub fn look_for_other_answers(&mut self) {
        self.repeat_every_question();
        self.repeat_the_empty_board();
        self.repeat_quick_questions();
    }

    pub fn into_verdict(mut self) -> Verdict {
        let is_exhaustive = self.tries_every_order() || self.examinee.gives_all_its_choices();
        if !is_exhaustive && self.verdict.why_sampled.is_none() {
            self.verdict.why_sampled = Some(WhySampled::OneOrder);
        }
        self.verdict.positions_asked = self.examinee.positions_asked();
        self.verdict
    }

    /// Returns whether a position is followed once for each order of moves that leads to it. The order
    /// can matter to a bot, which is sent the moves one by one, but a level sees only the position.
    const fn tries_every_order(&self) -> bool {
        self.rules.cell_count() <= MAX_CELLS_FOR_EVERY_ORDER
            && !self.examinee.gives_all_its_choices()
    }

    const fn has_found_mistake(&self) -> bool {
        self.verdict.mistake.is_some()
    }

    /// Returns whether the search has nothing more to find, or has met a forfeit. After a forfeit, going
    /// on could take the bot's whole time limit in every position.
    const fn is_finished(&self) -> bool {
        let has_both_examples = self.has_found_mistake() && self.verdict.loss.is_some();
        has_both_examples || self.final_fault.is_some()
    }

    fn replay(&self, moves: &[Cell]) -> Game {
        Game::replay(self.rules, Mark::X, moves).expect("only legal moves are kept")
    }

    /// Plays on from these lines, shortest first, until all have ended or the search is finished.
    fn follow_lines(&mut self, mut lines: VecDeque<LineOfPlay>) {
        while let Some(line) = lines.pop_front() {
            let game = self.replay(&line.moves);
            let replies = if game.position().turn() == line.players_side {
                self.ask_new_question(&game)
            } else {
                game.position().legal_moves().iter().map(Reply::Move).collect()
            };

            for reply in replies {
                if let Some(longer_line) = self.play_reply(line.players_side, &game, &reply) {
                    lines.push_back(longer_line);
                }
                if self.is_finished() {
                    return;
                }
            }
        }
    }

    /// Asks the player for its move, and keeps the question so that it can be repeated.
    fn ask_new_question(&mut self, game: &Game) -> Vec<Reply> {
        // A position with under two marks has only one order of moves, and may have been asked already.
        let answer = if game.moves().len() < 2 {
            self.examinee.recall_or_ask(game)
        } else {
            self.examinee.ask(game)
        };
        self.questions.push(Question {
            moves: game.moves().to_vec(),
            replies: answer.replies.clone(),
            times_asked: 1,
            answer_time: answer.time,
        });
        answer.replies
    }

    /// Plays a reply of either side, and notes in the verdict a mistake or a loss of the player's. Returns
    /// the line that goes on from there, if it is to be followed.
    fn play_reply(&mut self, players_side: Mark, game: &Game, reply: &Reply) -> Option<LineOfPlay> {
        let played = CheckedGame::after_reply(players_side, game, reply);
        let is_players_reply = game.position().turn() == players_side;
        if is_players_reply && self.is_mistake_to_report(game.position(), reply) {
            self.verdict.mistake = Some(played.clone());
        }
        if self.verdict.loss.is_none() && self.is_avoidable_loss(&played) {
            self.verdict.loss = Some(played.clone());
        }
        self.final_fault = played.fault;

        if played.game.outcome().is_some() {
            return None;
        }
        if !self.tries_every_order() {
            let is_new = self.reached[players_side].insert(played.game.position().pack());
            if !is_new {
                return None;
            }
        }
        Some(LineOfPlay { players_side, moves: played.game.moves().to_vec() })
    }

    /// Returns whether a reply of the player's is to be the verdict's mistake. That is usually the first
    /// wrong reply.
    fn is_mistake_to_report(&self, position: &Position, reply: &Reply) -> bool {
        // A move that is printed twice replaces an earlier mistake, which may have been such a second copy.
        if let Reply::Forfeit(BotFault { kind: BotFaultKind::MovedTwice, .. }) = reply {
            return true;
        }
        !self.has_found_mistake() && !is_right_reply(position, reply)
    }

    /// Returns whether the player has lost this game, on a side that perfect play would not lose.
    fn is_avoidable_loss(&self, played: &CheckedGame) -> bool {
        let has_lost = played.game.outcome() == Some(Outcome::win_for(played.side.other()));
        let was_lost_from_the_start = match played.side {
            Mark::X => self.starting_value.is_loss(),
            Mark::O => self.starting_value.is_win(),
        };
        has_lost && !was_lost_from_the_start
    }

    /// Asks each question of the first pass a second time, however long its answer takes.
    fn repeat_every_question(&mut self) {
        for index in 0..self.questions.len() {
            if self.has_found_mistake() {
                return;
            }
            self.repeat_question(index);
        }
    }

    /// Asks about the empty board until the player has varied, or has been asked often enough.
    fn repeat_the_empty_board(&mut self) {
        const EMPTY_BOARD: usize = 0;

        while self.questions[EMPTY_BOARD].times_asked < TIMES_ASKED_FOR_FIRST_MOVE {
            let has_varied = self.verdict.why_sampled == Some(WhySampled::Varies);
            if has_varied || self.has_found_mistake() {
                return;
            }
            self.repeat_question(EMPTY_BOARD);
        }
    }

    /// Repeats questions until the time is up. Each gets a share of the time that follows its weight, so
    /// the quick ones in which a stray move would show are asked most.
    fn repeat_quick_questions(&mut self) {
        let started = Instant::now();
        let mut queue = BinaryHeap::new();
        while !self.has_found_mistake() && started.elapsed() < TIME_FOR_QUICK_QUESTIONS {
            // At first this queues every question, and later those that a new answer has led to.
            for index in queue.len()..self.questions.len() {
                queue.push(self.queued_question(index));
            }

            let mut next = queue.pop().expect("the empty board is always a question");
            self.repeat_question(next.index);
            next.weighted_time.0 += self.questions[next.index].answer_time / next.weight;
            queue.push(next);
        }
    }

    /// Returns a question's entry for the queue. Its weight grows with the share of its moves that are
    /// wrong.
    fn queued_question(&self, index: usize) -> QueuedQuestion {
        // So a question gets up to six times the share of one in which no move can be wrong. That
        // one still gets some, because a new answer there leads to new questions.
        const WEIGHT_IF_NO_MOVE_IS_WRONG: usize = 3;
        const EXTRA_WEIGHT_IF_ALL_WERE_WRONG: usize = 15;

        let question = &self.questions[index];
        let game = self.replay(&question.moves);
        let legal_count = game.position().legal_moves().len();
        let wrong_count = legal_count - right_moves(game.position()).len();
        let extra_weight = EXTRA_WEIGHT_IF_ALL_WERE_WRONG * wrong_count / legal_count;
        let weight = (WEIGHT_IF_NO_MOVE_IS_WRONG + extra_weight) as u32;
        QueuedQuestion { weighted_time: Reverse(question.answer_time / weight), weight, index }
    }

    /// Asks one question again. If the reply is a new one, it is judged and play goes on from it.
    fn repeat_question(&mut self, index: usize) {
        let game = self.replay(&self.questions[index].moves);
        let answer = self.examinee.ask(&game);
        self.questions[index].times_asked += 1;
        self.questions[index].answer_time = answer.time;

        for reply in answer.replies {
            if self.questions[index].replies.contains(&reply) {
                continue;
            }
            self.questions[index].replies.push(reply.clone());
            self.verdict.why_sampled = Some(WhySampled::Varies);

            let players_side = game.position().turn();
            if let Some(line) = self.play_reply(players_side, &game, &reply) {
                self.follow_lines(VecDeque::from([line]));
            }
        }
    }
}
