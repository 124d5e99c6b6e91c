//! Asking a bot for moves in CodinGame's protocol, which bots speak in ultimate. One process plays one
//! game. It is told the other side's last move and the legal moves, each as `ROW COLUMN` from 0 at the
//! top left.
//!
//! The protocol cannot set up a position or take a move back. So the process is kept through a question
//! that is cancelled, and its answer is kept in case the question comes again.
//!
//! These words are used here:
//!
//! - A *bot* is another program that plays a side.
//! - A *seat* is what is asked for the moves of one player, whether that is a level or a bot.
//! - A *fault* is the way in which a bot failed to give a legal move, such as crashing or being
//!   late. It *forfeits* the game by that.
//! - A *launch* says how a bot is started and how long it may take to answer.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::Launch;
use super::conversation::{Conversation, check_move, not_a_move_fault};
use crate::dice::{Dice, Roll};
use crate::engine::Cancel;
use crate::game::{Cell, Cells, Game, Mark, Position, Rules};
use crate::players::Coordinates;
use crate::players::fault::{BotFault, BotFaultKind};
use crate::players::seat::{Reply, Seat};

/// This is sent in place of the other side's last move when the bot moves first.
const NO_LAST_MOVE: &str = "-1 -1";

/// Writes a cell as `ROW COLUMN`.
pub fn format_cell(rules: Rules, cell: Cell) -> String {
    format_coordinates(Coordinates::of_cell(rules, cell))
}

fn format_coordinates(Coordinates { column, row }: Coordinates) -> String {
    format!("{row} {column}")
}

/// Reads `ROW COLUMN` at the start of a line. More text may follow.
pub fn parse_coordinates(line: &str) -> Option<Coordinates> {
    let mut words = line.split_whitespace();
    let row = words.next()?.parse().ok()?;
    let column = words.next()?.parse().ok()?;
    Some(Coordinates { column, row })
}

/// The seat of a bot that speaks CodinGame's protocol.
pub struct CodinGameSeat {
    launch: Arc<Launch>,
    /// The process that is playing the current game.
    bot: Option<CodinGameBot>,
    /// These dice shuffle the list of legal moves, as CodinGame's referee does.
    dice: Dice,
}

impl Seat for CodinGameSeat {
    fn reply(&mut self, game: &Game, roll: Roll, cancel: &Cancel) -> Reply {
        self.dice = Dice::new(roll.bits(), 0);
        match self.ask_for_move(game, cancel) {
            Ok(cell) => Reply::Move(cell),
            Err(fault) => Reply::Forfeit(fault),
        }
    }

    /// The protocol has no greeting, so the bot shows that it has started by making a first move.
    fn start(&mut self, rules: Rules, cancel: &Cancel) -> Result<(), BotFault> {
        let empty_game = Game::new(rules, Mark::X);
        self.ask_for_move(&empty_game, cancel)?;
        Ok(())
    }

    fn can_begin_after(&mut self, opening: &Game, side: Mark) -> Result<(), &'static str> {
        if opening.moves().len() > 1 {
            return Err("CodinGame's protocol cannot give a bot more than one opening move");
        }
        let is_given_its_own_move = opening.moves().len() == 1 && side == opening.first_mover();
        if is_given_its_own_move && self.ignores_legal_moves(opening.rules()) {
            return Err(
                "this bot ignores the list of legal moves, so it cannot be given its first move",
            );
        }
        Ok(())
    }

    fn announce_game(&mut self, number: u64) {
        self.launch.announce_game(number);
    }

    fn last_move_time(&self) -> Duration {
        match &self.bot {
            Some(bot) => bot.conversation.answer_time,
            None => Duration::ZERO,
        }
    }
}

impl CodinGameSeat {
    pub fn new(launch: Arc<Launch>) -> Self {
        // Each request for a move replaces these dice, so their seed does not matter.
        Self { launch, bot: None, dice: Dice::new(0, 0) }
    }

    fn ask_for_move(&mut self, game: &Game, cancel: &Cancel) -> Result<Cell, BotFault> {
        let moves = game.moves();
        let legal_moves = game.position().legal_moves();

        let was_just_asked = self.bot.as_ref().is_some_and(|bot| bot.asked_after == moves);
        if !was_just_asked {
            let is_following = self.bot.as_ref().is_some_and(|bot| bot.is_next_turn(moves));
            if !is_following {
                self.join_game(game, cancel)?;
            }
            self.send_question(game.rules(), moves, legal_moves);
        }
        self.wait_for_move(game.position(), legal_moves, cancel)
    }

    /// Starts a process for a game that has just begun.
    fn join_game(&mut self, game: &Game, cancel: &Cancel) -> Result<(), BotFault> {
        match game.moves().len() {
            0 | 1 => self.start_new_process(),
            // The first of the two moves is the bot's own, and was given as an opening.
            2 => self.dictate_first_move(game, cancel),
            _ => Err(BotFault::new(BotFaultKind::Crashed, "it cannot join a game in the middle")),
        }
    }

    fn start_new_process(&mut self) -> Result<(), BotFault> {
        // The old process ends before the new one starts.
        self.bot = None;
        let conversation = Conversation::start(&self.launch, None)?;
        self.bot = Some(CodinGameBot { conversation, asked_after: Vec::new(), answer: None });
        Ok(())
    }

    /// Starts a process and has it play the first move of this game, by offering that as the only legal
    /// move.
    fn dictate_first_move(&mut self, game: &Game, cancel: &Cancel) -> Result<(), BotFault> {
        let only_move = Cells::from(game.moves()[0]);
        self.start_new_process()?;
        self.send_question(game.rules(), &[], only_move);
        self.wait_for_move(&game.position_at(0), only_move, cancel)?;
        Ok(())
    }

    /// Finds out by a trial whether the bot plays a first move other than the one that it is offered.
    fn ignores_legal_moves(&mut self, rules: Rules) -> bool {
        // A bot that ignores the list would hardly choose a corner by itself.
        let corner = Cell::new(0);
        let trial = Game::replay(rules, Mark::X, &[corner]).expect("the board is empty");
        let dictated = self.dictate_first_move(&trial, &Cancel::default());
        matches!(dictated, Err(BotFault { kind: BotFaultKind::Illegal(_), .. }))
    }

    /// Sends the running bot the last of the `moves`, the number of legal moves, and each of those.
    fn send_question(&mut self, rules: Rules, moves: &[Cell], legal_moves: Cells) {
        let last_move = match moves.last() {
            Some(&cell) => format_cell(rules, cell),
            None => NO_LAST_MOVE.to_owned(),
        };
        let mut choices = legal_moves.iter().map(|cell| format_cell(rules, cell)).collect_vec();
        self.dice.shuffle(&mut choices);

        let bot = self.bot.as_mut().expect("the bot has been started");
        bot.conversation.send(format!("{last_move}\n{}\n{}\n", choices.len(), choices.join("\n")));
        bot.asked_after = moves.to_vec();
        bot.answer = None;
    }

    /// Returns the bot's answer to its latest question, and waits for that if it has not come yet. A fault
    /// ends the bot, unless the wait was cancelled.
    fn wait_for_move(
        &mut self,
        position: &Position,
        legal_moves: Cells,
        cancel: &Cancel,
    ) -> Result<Cell, BotFault> {
        let bot = self.bot.as_mut().expect("the bot has been asked");
        if let Some(cell) = bot.answer {
            return Ok(cell);
        }

        let time_limit = if bot.is_on_first_turn() {
            self.launch.start_time_limit
        } else {
            self.launch.move_time_limit
        };
        match bot.read_move(position, legal_moves, time_limit, cancel) {
            Ok(cell) => {
                bot.answer = Some(cell);
                Ok(cell)
            }
            Err(fault) if cancel.is_cancelled() => Err(fault),
            Err(fault) => {
                let bot = self.bot.take().expect("the bot has been asked");
                Err(bot.end_with(fault))
            }
        }
    }
}

/// One process of a bot, and how far it has got in its game.
struct CodinGameBot {
    conversation: Conversation,
    /// The moves that had been made when the bot was asked its latest question.
    asked_after: Vec<Cell>,
    /// The bot's answer to its latest question, once that has come.
    answer: Option<Cell>,
}

impl CodinGameBot {
    const fn is_on_first_turn(&self) -> bool {
        // A bot's first turn follows no move if it starts, and one move if the other side does.
        self.asked_after.len() < 2
    }

    /// Returns whether these moves are those of the bot's latest question, then its answer, and then one
    /// move of the other side.
    fn is_next_turn(&self, moves: &[Cell]) -> bool {
        let [earlier_moves @ .., own_move, _other_sides_move] = moves else {
            return false;
        };
        earlier_moves == self.asked_after && self.answer == Some(*own_move)
    }

    fn read_move(
        &mut self,
        position: &Position,
        legal_moves: Cells,
        time_limit: Duration,
        cancel: &Cancel,
    ) -> Result<Cell, BotFault> {
        // This protocol has no remarks, so every line is an answer.
        let line = self.conversation.wait_for_answer("its turn", &[], time_limit, cancel)?;
        let Some(named) = parse_coordinates(&line) else {
            return Err(not_a_move_fault(&line, "4 4 (write other output to standard error)"));
        };
        check_move(position, legal_moves, named, &format_coordinates(named))
    }

    /// Kills the bot because of a fault, and returns the fault to report. A bot that gave no answer at all
    /// on its first turn has failed to start.
    fn end_with(self, mut fault: BotFault) -> BotFault {
        let gave_no_answer = matches!(fault.kind, BotFaultKind::Crashed | BotFaultKind::Late);
        if self.is_on_first_turn() && gave_no_answer {
            fault = fault.at_start().with_flush_hint();
        }
        self.conversation.end_with(fault)
    }
}
