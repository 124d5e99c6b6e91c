//! Asking a bot for moves in the Gomocup protocol. Every question carries the whole position, so a first
//! bot needs only `START`, `BOARD` and `END`, and undo needs nothing. An engine that was written for the
//! Gomocup tournament is asked by `pbrain` instead.
//!
//! The specification has `RESTART` before each `BOARD`, and engines built on Piskvork's template clear
//! their board only then. But a simple bot may crash on that word. So it is sent only to a bot that has
//! answered a `BOARD` with `ERROR`, which those engines do when a listed cell is on their board already.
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

use super::Launch;
use super::gomocup_lines::board_command;
use super::gomocup_process::{GomocupBot, first_word};
use crate::dice::Roll;
use crate::engine::Cancel;
use crate::game::{Cell, Game, Rules};
use crate::players::fault::{BotFault, BotFaultKind};
use crate::players::seat::{Reply, Seat};

/// The seat of a bot that speaks the Gomocup protocol. One process plays game after game.
pub struct GomocupSeat {
    launch: Arc<Launch>,
    /// The bot's process. It is started for the first move, and afresh after any fault.
    bot: Option<GomocupBot>,
    board_reset: BoardReset,
    keeps_running_after_illegal_moves: bool,
}

/// What a bot has turned out to need before it is given another position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BoardReset {
    /// The bot clears its board whenever it hears `BOARD`.
    NotNeeded,
    /// The bot clears its board only when it hears `RESTART`.
    RestartCommand,
    /// The bot keeps its old board and does not know `RESTART`, so each question needs a new process.
    NewProcess,
}

impl Seat for GomocupSeat {
    fn reply(&mut self, game: &Game, _roll: Roll, cancel: &Cancel) -> Reply {
        match self.ask_for_move(game, cancel) {
            Ok(cell) => Reply::Move(cell),
            Err(fault) => Reply::Forfeit(fault),
        }
    }

    fn start(&mut self, rules: Rules, cancel: &Cancel) -> Result<(), BotFault> {
        let bot = self.take_or_start_bot(rules, cancel)?;
        self.bot = Some(bot);
        Ok(())
    }

    fn keep_running_after_illegal_moves(&mut self) {
        self.keeps_running_after_illegal_moves = true;
    }

    fn announce_game(&mut self, number: u64) {
        self.launch.announce_game(number);
    }

    fn last_move_time(&self) -> Duration {
        match &self.bot {
            Some(bot) => bot.answer_time(),
            None => Duration::ZERO,
        }
    }
}

impl GomocupSeat {
    pub const fn new(launch: Arc<Launch>) -> Self {
        Self {
            launch,
            bot: None,
            board_reset: BoardReset::NotNeeded,
            keeps_running_after_illegal_moves: false,
        }
    }

    fn ask_for_move(&mut self, game: &Game, cancel: &Cancel) -> Result<Cell, BotFault> {
        let bot = self.take_or_start_bot(game.rules(), cancel)?;
        let mut bot = self.reset_board(bot, cancel)?;
        let mut answer = bot.ask(board_command(game), cancel);

        // A bot that refuses a second position may have kept the first, so it gets another try.
        let is_refusal = answer.as_ref().is_ok_and(|line| first_word(line) == "ERROR");
        if is_refusal && bot.has_old_board() && self.board_reset == BoardReset::NotNeeded {
            self.board_reset = BoardReset::RestartCommand;
            bot = self.reset_board(bot, cancel)?;
            answer = bot.ask(board_command(game), cancel);
        }

        match answer.and_then(|line| bot.read_move(&line, game, cancel)) {
            Ok(cell) => {
                self.bot = Some(bot);
                Ok(cell)
            }
            Err(fault) => Err(self.keep_or_end(bot, fault)),
        }
    }

    /// Takes the running bot out of the seat. If none is running under these rules, one is started.
    fn take_or_start_bot(&mut self, rules: Rules, cancel: &Cancel) -> Result<GomocupBot, BotFault> {
        if let Some(bot) = self.bot.take() {
            if bot.rules == rules {
                return Ok(bot);
            }
            // The old process ends before the new one starts.
            drop(bot);
        }
        GomocupBot::start(&self.launch, rules, cancel)
    }

    /// Returns a bot that is ready for another position. It is the same one, unless only a new process
    /// will do.
    fn reset_board(
        &mut self,
        mut bot: GomocupBot,
        cancel: &Cancel,
    ) -> Result<GomocupBot, BotFault> {
        if !bot.has_old_board() || self.board_reset == BoardReset::NotNeeded {
            return Ok(bot);
        }
        if self.board_reset == BoardReset::RestartCommand && bot.restart_after_refusal(cancel) {
            return Ok(bot);
        }

        self.board_reset = BoardReset::NewProcess;
        let rules = bot.rules;
        drop(bot);
        GomocupBot::start(&self.launch, rules, cancel)
    }

    /// Kills a bot after a fault, unless that is an illegal move which it is to outlive. Returns the fault
    /// to report.
    fn keep_or_end(&mut self, mut bot: GomocupBot, fault: BotFault) -> BotFault {
        if let BotFaultKind::Illegal(named) = fault.kind
            && self.keeps_running_after_illegal_moves
        {
            bot.remember_move(named);
            self.bot = Some(bot);
            return fault;
        }
        bot.end_with(fault)
    }
}
