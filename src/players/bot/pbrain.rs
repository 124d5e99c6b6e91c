//! Asking an engine for moves as the managers of the Gomocup tournament do. An *engine* is a bot whose
//! command contains `pbrain-`, as the tournament's rules require of its file name.
//!
//! An engine keeps its own board, and many add the marks of a `BOARD` to those that they have. So each
//! game begins on a clean board, and the engine is then told one move at a time, by `BEGIN` and `TURN`.
//! `BOARD` is only for a position that play has not led the engine to, and only on a clean board.
//!
//! These words are used here:
//!
//! - A *seat* is what is asked for the moves of one player, whether that is a level or a bot.
//! - A *fault* is the way in which a bot failed to give a legal move, such as crashing or being
//!   late. It *forfeits* the game by that.
//! - A *launch* says how a bot is started and how long it may take to answer.
//! - An *opening* is made of *given moves*: first moves that were set before play began, so that
//!   neither player chose them.

use std::sync::Arc;
use std::time::Duration;

use super::Launch;
use super::gomocup_lines::{board_command, turn_command};
use super::gomocup_process::GomocupBot;
use crate::dice::Roll;
use crate::engine::Cancel;
use crate::game::{Cell, Game, Rules};
use crate::players::fault::{BotFault, BotFaultKind};
use crate::players::seat::{Reply, Seat};

/// A bot is an engine if its command contains this.
pub const ENGINE_MARKER: &str = "pbrain-";

/// Returns the lines that ask an engine with a clean board for the next move of a game.
pub fn question_on_clean_board(game: &Game) -> String {
    let has_opening = game.opening_length() > 0;
    match game.moves() {
        [] => "BEGIN\n".to_owned(),
        &[first_move] if !has_opening => turn_command(game.rules(), first_move),
        _ => board_command(game),
    }
}

/// The seat of an engine. One process plays game after game if it knows `RESTART`.
pub struct PbrainSeat {
    launch: Arc<Launch>,
    /// The engine's process. It is started for the first move, and afresh after any fault.
    engine: Option<Engine>,
    /// This is set once the engine has failed to answer `RESTART` with `OK`. It is not sent that again.
    needs_new_process_to_restart: bool,
    keeps_running_after_illegal_moves: bool,
}

/// One process of an engine, and what it has on its own board.
struct Engine {
    bot: GomocupBot,
    board: EngineBoard,
}

enum EngineBoard {
    /// The engine has been asked nothing since `START` or `RESTART`.
    Clean,
    /// The engine has these moves of the game in progress. The last is its own.
    Following(Vec<Cell>),
    /// The engine has marks that are of no more use, such as those of an earlier game.
    Stale,
}

impl Seat for PbrainSeat {
    fn reply(&mut self, game: &Game, _roll: Roll, cancel: &Cancel) -> Reply {
        match self.ask_for_move(game, cancel) {
            Ok(cell) => Reply::Move(cell),
            Err(fault) => Reply::Forfeit(fault),
        }
    }

    fn start(&mut self, rules: Rules, cancel: &Cancel) -> Result<(), BotFault> {
        let engine = self.take_or_start_engine(rules, cancel)?;
        self.engine = Some(engine);
        Ok(())
    }

    fn keep_running_after_illegal_moves(&mut self) {
        self.keeps_running_after_illegal_moves = true;
    }

    fn announce_game(&mut self, number: u64) {
        self.launch.announce_game(number);

        // The new game gets a clean board even if its opening happens to continue the last game.
        if let Some(engine) = &mut self.engine
            && let EngineBoard::Following(_) = engine.board
        {
            engine.board = EngineBoard::Stale;
        }
    }

    fn last_move_time(&self) -> Duration {
        match &self.engine {
            Some(engine) => engine.bot.answer_time(),
            None => Duration::ZERO,
        }
    }
}

impl PbrainSeat {
    pub const fn new(launch: Arc<Launch>) -> Self {
        Self {
            launch,
            engine: None,
            needs_new_process_to_restart: false,
            keeps_running_after_illegal_moves: false,
        }
    }

    fn ask_for_move(&mut self, game: &Game, cancel: &Cancel) -> Result<Cell, BotFault> {
        let engine = self.take_or_start_engine(game.rules(), cancel)?;
        let (mut bot, question) = match engine.only_missing_move(game) {
            Some(cell) => (engine.bot, turn_command(game.rules(), cell)),
            None => (self.clean_board(engine, cancel)?, question_on_clean_board(game)),
        };

        let answer = bot.ask(question, cancel);
        match answer.and_then(|line| bot.read_move(&line, game, cancel)) {
            Ok(cell) => {
                let mut moves = game.moves().to_vec();
                moves.push(cell);
                self.engine = Some(Engine { bot, board: EngineBoard::Following(moves) });
                Ok(cell)
            }
            Err(fault) => Err(self.keep_or_end(bot, fault)),
        }
    }

    /// Takes the running engine out of the seat. If none is running under these rules, one is started.
    fn take_or_start_engine(&mut self, rules: Rules, cancel: &Cancel) -> Result<Engine, BotFault> {
        if let Some(engine) = self.engine.take() {
            if engine.bot.rules == rules {
                return Ok(engine);
            }
            // The old process ends before the new one starts.
            drop(engine);
        }
        let bot = GomocupBot::start(&self.launch, rules, cancel)?;
        Ok(Engine { bot, board: EngineBoard::Clean })
    }

    /// Returns a process of the engine that has a clean board. It is the same one, unless the engine does
    /// not know `RESTART`.
    fn clean_board(&mut self, engine: Engine, cancel: &Cancel) -> Result<GomocupBot, BotFault> {
        let Engine { mut bot, board } = engine;
        if let EngineBoard::Clean = board {
            return Ok(bot);
        }

        if !self.needs_new_process_to_restart {
            if bot.restart_for_new_game(cancel) {
                return Ok(bot);
            }
            // A wait that was cancelled shows nothing about the engine.
            self.needs_new_process_to_restart = !cancel.is_cancelled();
        }

        let rules = bot.rules;
        // The old process ends before the new one starts.
        drop(bot);
        GomocupBot::start(&self.launch, rules, cancel)
    }

    /// Kills an engine after a fault, unless that is an illegal move which it is to outlive. Returns the
    /// fault to report.
    fn keep_or_end(&mut self, mut bot: GomocupBot, fault: BotFault) -> BotFault {
        if let BotFaultKind::Illegal(named) = fault.kind
            && self.keeps_running_after_illegal_moves
        {
            bot.remember_move(named);
            self.engine = Some(Engine { bot, board: EngineBoard::Stale });
            return fault;
        }
        bot.end_with(fault)
    }
}

impl Engine {
    /// Returns the last move of a game, if the engine has all the moves before it and nothing else.
    fn only_missing_move(&self, game: &Game) -> Option<Cell> {
        let EngineBoard::Following(known_moves) = &self.board else {
            return None;
        };
        let (&last_move, earlier_moves) = game.moves().split_last()?;
        if earlier_moves == known_moves { Some(last_move) } else { None }
    }
}
