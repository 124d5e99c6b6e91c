//! Asking a player about every position that a game can reach, including those that its own play never
//! would. The number of right answers ranks players that are not perfect.
//!
//! A bot is started again after each forfeit that ends it, until it proves hopeless. That is decided by
//! counts and never by the clock, so a slow machine gives the same result as a fast one.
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
//! - A *breakdown* is any other forfeit in which the bot names no cell, such as a crash. It costs a new
//!   process.
//! - A *layer* is all the positions that have the same number of marks.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::examinee::{Examinee, is_right_reply};
use super::{AllPositionsScore, CheckedGame, Verdict, WhyGivenUp};
use crate::game::{Game, Mark, Rules};
use crate::players::{BotFaultKind, Reply};

/// After this many breakdowns in a row, the other layers are asked before the rest of this one.
const BREAKDOWNS_TO_CHANGE_LAYER: usize = 50;
/// A bot is not given up on for its breakdowns until it has had this many.
const MIN_BREAKDOWNS_TO_GIVE_UP: usize = 100;
/// A bot is hopeless if it has had more than this many breakdowns for each cell that it has named.
const MAX_BREAKDOWNS_PER_NAMED_CELL: usize = 4;
/// A bot is hopeless after this many slow faults, if they outnumber the cells that it has named.
const MIN_SLOW_FAULTS_TO_GIVE_UP: usize = 3;
/// Any bot is given up on after this many slow faults. That is enough for a slow minimax which is late on
/// the empty board and on the nine boards with one mark.
const MAX_SLOW_FAULTS: usize = 10;

/// Asks about every position that has not been asked yet, and puts the score in the verdict. The first
/// wrong answer becomes the verdict's mistake, unless it has one already.
pub fn ask_about_all_positions(examinee: &mut Examinee, rules: Rules, verdict: &mut Verdict) {
    // A bot that swaps rows and columns names a taken cell in over a thousand positions, and starting it
    // afresh each time would be slow.
    examinee.keep_running_after_illegal_moves();

    let games = one_game_for_each_position(rules);
    let total = games.len();
    let mut survey = Survey::new(rules, verdict);
    for game in games {
        match examinee.recall(&game) {
            Some(answer) => survey.record(game, &answer.replies),
            None => survey.layer_of(&game).unasked.push_back(game),
        }
    }

    let why_given_up = survey.ask_the_rest(|game| examinee.ask(game).replies);
    verdict.all_positions = Some(survey.score(total, why_given_up));
}

/// Holds the positions that are still to be asked, and the counts of the answers so far.
struct Survey<'a> {
    /// The index of a layer is its number of marks.
    layers: Vec<Layer>,
    tally: Tally,
    verdict: &'a mut Verdict,
}

#[derive(Clone, Default)]
struct Layer {
    unasked: VecDeque<Game>,
    /// This counts the slow faults and the breakdowns in this layer.
    failures: usize,
}

impl<'a> Survey<'a> {
    fn new(rules: Rules, verdict: &'a mut Verdict) -> Self {
        let layers = vec![Layer::default(); rules.cell_count()];
        Self { layers, tally: Tally::default(), verdict }
    }

    fn layer_of(&mut self, game: &Game) -> &mut Layer {
        &mut self.layers[game.moves().len()]
    }

    /// Asks until no position is left. If the player is given up on before that, it returns why.
    fn ask_the_rest(&mut self, mut ask: impl FnMut(&Game) -> Vec<Reply>) -> Option<WhyGivenUp> {
        while let Some(game) = self.take_next_game() {
            if let Some(reason) = self.tally.reason_to_give_up() {
                return Some(reason);
            }
            let replies = ask(&game);
            self.record(game, &replies);
        }
        None
    }

    fn score(self, total: usize, why_given_up: Option<WhyGivenUp>) -> AllPositionsScore {
        AllPositionsScore { right: self.tally.right, asked: self.tally.asked, total, why_given_up }
    }

    /// Takes out the next game to ask about.
    ///
    /// The emptiest boards come first, so that the first mistake ends a shortest game. A bot that is in
    /// trouble is asked where it has failed least, and on the fullest boards, which are the quickest. So
    /// a bug in one layer never passes for a hopeless bot, and never costs it the other layers.
    fn take_next_game(&mut self) -> Option<Game> {
        let mut open_layers =
            self.layers.iter_mut().enumerate().filter(|(_, layer)| !layer.unasked.is_empty());
        let (_marks, layer) = if self.tally.has_been_in_trouble {
            open_layers.min_by_key(|(marks, layer)| (layer.failures, Reverse(*marks)))?
        } else {
            open_layers.next()?
        };
        layer.unasked.pop_front()
    }

    /// Counts all that the player has replied in one position. A bot that did not start has not heard
    /// the question, so the position is then still to be asked.
    fn record(&mut self, game: Game, replies: &[Reply]) {
        let wrong_reply = replies.iter().find(|reply| !is_right_reply(game.position(), reply));
        let grade = match wrong_reply {
            Some(reply) => Grade::of_wrong_reply(reply),
            None => Grade::Right,
        };
        self.tally.add(grade);

        if let Some(reply) = wrong_reply
            && self.verdict.mistake.is_none()
        {
            let players_side = game.position().turn();
            self.verdict.mistake = Some(CheckedGame::after_reply(players_side, &game, reply));
        }

        let layer = self.layer_of(&game);
        if !matches!(grade, Grade::Right | Grade::WrongCell) {
            layer.failures += 1;
        }
        if grade == Grade::DidNotStart {
            layer.unasked.push_back(game);
        }
    }
}

/// Says how a player did when it was to be asked about one position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grade {
    Right,
    /// The player named a cell that is a mistake, or is not even legal.
    WrongCell,
    Breakdown,
    Late,
    DidNotStart,
}

impl Grade {
    const fn of_wrong_reply(reply: &Reply) -> Self {
        let Reply::Forfeit(fault) = reply else {
            return Self::WrongCell;
        };
        if fault.is_at_start {
            return Self::DidNotStart;
        }
        match fault.kind {
            BotFaultKind::Illegal(_) => Self::WrongCell,
            BotFaultKind::Late => Self::Late,
            BotFaultKind::Crashed
            | BotFaultKind::Flooded
            | BotFaultKind::NotAMove
            | BotFaultKind::MovedTwice => Self::Breakdown,
        }
    }
}

/// Holds the counts of a player's grades.
#[derive(Default)]
struct Tally {
    asked: usize,
    right: usize,
    named_cells: usize,
    breakdowns: usize,
    breakdowns_in_a_row: usize,
    late_answers: usize,
    failed_starts: usize,
    /// This is set by the first slow fault, or by many breakdowns in a row.
    has_been_in_trouble: bool,
}

impl Tally {
    fn add(&mut self, grade: Grade) {
        match grade {
            Grade::Right | Grade::WrongCell => self.named_cells += 1,
            Grade::Breakdown => self.breakdowns += 1,
            Grade::Late => self.late_answers += 1,
            Grade::DidNotStart => self.failed_starts += 1,
        }
        if grade != Grade::DidNotStart {
            self.asked += 1;
        }
        if grade == Grade::Right {
            self.right += 1;
        }

        if grade == Grade::Breakdown {
            self.breakdowns_in_a_row += 1;
        } else {
            self.breakdowns_in_a_row = 0;
        }
        if self.slow_faults() > 0 || self.breakdowns_in_a_row == BREAKDOWNS_TO_CHANGE_LAYER {
            self.has_been_in_trouble = true;
        }
    }

    const fn slow_faults(&self) -> usize {
        self.late_answers + self.failed_starts
    }

    const fn reason_to_give_up(&self) -> Option<WhyGivenUp> {
        let slow_faults = self.slow_faults();
        let is_mostly_slow =
            slow_faults >= MIN_SLOW_FAULTS_TO_GIVE_UP && slow_faults > self.named_cells;
        if is_mostly_slow || slow_faults >= MAX_SLOW_FAULTS {
            if self.failed_starts > self.late_answers {
                return Some(WhyGivenUp::DidNotStart);
            }
            return Some(WhyGivenUp::Late { times: self.late_answers });
        }

        let mostly_breaks_down = self.breakdowns > MAX_BREAKDOWNS_PER_NAMED_CELL * self.named_cells;
        if self.breakdowns >= MIN_BREAKDOWNS_TO_GIVE_UP && mostly_breaks_down {
            return Some(WhyGivenUp::BrokeDown { times: self.breakdowns });
        }
        None
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Cell;
    use crate::players::BotFault;
    use crate::tournament::examinee::right_moves;

    /// Returns the score of a player that is perfect, except where `fault_in` gives it a fault.
    fn score_of(fault_in: impl Fn(&Game) -> Option<BotFault>) -> AllPositionsScore {
        let reply_in = |game: &Game| match fault_in(game) {
            Some(fault) => Reply::Forfeit(fault),
            None => Reply::Move(right_moves(game.position()).iter().next().unwrap()),
        };

        let mut verdict = Verdict::default();
        let mut survey = Survey::new(Rules::CLASSIC, &mut verdict);
        for game in one_game_for_each_position(Rules::CLASSIC) {
            survey.layer_of(&game).unasked.push_back(game);
        }
        let why_given_up = survey.ask_the_rest(|game| vec![reply_in(game)]);
        survey.score(4520, why_given_up)
    }

    /// Returns the score of a player that has a fault of this kind wherever `fails_in` says so.
    fn score_with(kind: BotFaultKind, fails_in: impl Fn(&Game) -> bool) -> AllPositionsScore {
        score_of(|game| if fails_in(game) { Some(BotFault::new(kind, "it failed")) } else { None })
    }

    fn fully_asked(right: usize) -> AllPositionsScore {
        AllPositionsScore { right, asked: 4520, total: 4520, why_given_up: None }
    }

    #[test]
    fn a_crash_in_any_one_layer_costs_only_that_layer() {
        let layer_sizes = [1, 9, 72, 252, 756, 1140, 1372, 696, 222];
        for (marks, size) in layer_sizes.into_iter().enumerate() {
            let score = score_with(BotFaultKind::Crashed, |game| game.moves().len() == marks);
            assert_eq!(score, fully_asked(4520 - size));
        }
    }

    #[test]
    fn a_bot_that_crashes_on_one_side_or_on_all_the_emptier_boards_is_asked_everything() {
        let crashes_where =
            |fails_in: fn(&Game) -> bool| score_with(BotFaultKind::Crashed, fails_in);
        assert_eq!(crashes_where(|game| game.position().turn() == Mark::X), fully_asked(2097));
        assert_eq!(crashes_where(|game| game.position().turn() == Mark::O), fully_asked(2423));
        assert_eq!(crashes_where(|game| game.moves().len() <= 4), fully_asked(3430));

        let score = crashes_where(|game| game.position().free().contains(Cell::new(0)));
        assert_eq!(score.asked, 4520);
    }

    #[test]
    fn a_bot_that_is_late_only_on_its_first_move_is_asked_everything() {
        let score = score_with(BotFaultKind::Late, |game| game.moves().len() <= 1);
        assert_eq!(score, fully_asked(4510));
    }

    #[test]
    fn a_bot_that_is_late_in_a_whole_layer_is_given_up_on_only_after_the_others() {
        let score = score_with(BotFaultKind::Late, |game| game.moves().len() == 2);
        assert_eq!((score.right, score.asked), (4448, 4458));
        assert_eq!(score.why_given_up, Some(WhyGivenUp::Late { times: 10 }));
    }

    #[test]
    fn a_hopeless_bot_is_asked_little() {
        let crash = BotFault::new(BotFaultKind::Crashed, "it crashed");
        let late = BotFault::new(BotFaultKind::Late, "it was late");
        for (fault, asked, reason) in [
            (crash.clone(), 100, WhyGivenUp::BrokeDown { times: 100 }),
            (late, 3, WhyGivenUp::Late { times: 3 }),
            (crash.at_start(), 0, WhyGivenUp::DidNotStart),
        ] {
            let score = score_of(|_game| Some(fault.clone()));
            assert_eq!((score.right, score.asked), (0, asked));
            assert_eq!(score.why_given_up, Some(reason));
        }
    }

    #[test]
    fn a_position_is_asked_again_if_the_bot_did_not_start_for_it() {
        let has_failed = std::cell::Cell::new(false);
        let score = score_of(|game| {
            if game.moves().len() < 3 || has_failed.replace(true) {
                return None;
            }
            Some(BotFault::new(BotFaultKind::Late, "it was late").at_start())
        });
        assert_eq!(score, fully_asked(4520));
    }
}
