//! Asking a bot for moves in the Gomocup protocol. Every question carries the whole position, so a first
//! bot needs only `START`, `BOARD` and `END`, and undo needs nothing.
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
//! - A *remark* is a line that a bot prints beside its answers, such as one that begins with
//!   `DEBUG`.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::Launch;
use super::conversation::{Conversation, check_move, not_a_move_fault};
use super::gomocup_lines::{self, format_coordinates, parse_coordinates};
use crate::dice::Roll;
use crate::engine::Cancel;
use crate::game::{Cell, Game, Rules};
use crate::players::Coordinates;
use crate::players::fault::{BotFault, BotFaultKind, quoted};
use crate::players::seat::{Reply, Seat};

/// A line that begins with one of these words is never an answer.
const REMARKS: [&str; 2] = ["MESSAGE", "DEBUG"];
/// A line that begins with one of these words is passed over while a move is awaited. A simple bot
/// answers `INFO` lines with `UNKNOWN` or `OK`.
const REMARKS_BEFORE_A_MOVE: [&str; 4] = ["MESSAGE", "DEBUG", "UNKNOWN", "OK"];

/// The least time between a bot's move and our next command. The engine Rapfi drops a command that
/// follows more closely.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(20);
/// A board with fewer cells than this is too small for gomoku, and does without the pause.
const MIN_CELLS_FOR_PAUSE: usize = 25;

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
            Some(bot) => bot.conversation.answer_time,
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
        let mut answer = bot.ask_about(game, cancel);

        // A bot that refuses a second position may have kept the first, so it gets another try.
        let is_refusal = answer.as_ref().is_ok_and(|line| first_word(line) == "ERROR");
        if is_refusal && bot.has_old_board() && self.board_reset == BoardReset::NotNeeded {
            self.board_reset = BoardReset::RestartCommand;
            bot = self.reset_board(bot, cancel)?;
            answer = bot.ask_about(game, cancel);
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
        if self.board_reset == BoardReset::RestartCommand && bot.try_restart(cancel) {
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
        bot.conversation.end_with(fault)
    }
}

/// One process of a bot, which has accepted the board and been told the rules.
struct GomocupBot {
    conversation: Conversation,
    rules: Rules,
    move_time: Duration,
    last_move: Option<LastMove>,
}

#[derive(Clone, Copy)]
struct LastMove {
    coordinates: Coordinates,
    received_at: Instant,
}

impl GomocupBot {
    fn start(launch: &Launch, rules: Rules, cancel: &Cancel) -> Result<Self, BotFault> {
        let conversation = Conversation::start(launch, Some("END"))?;
        let mut bot =
            Self { conversation, rules, move_time: launch.move_time_limit, last_move: None };
        if let Err(fault) = bot.agree_on_board(launch.start_time_limit, cancel) {
            return Err(bot.conversation.end_with(fault.at_start()));
        }
        bot.send_settings();
        Ok(bot)
    }

    /// Tells the bot the size of the board, and waits for its `OK`.
    fn agree_on_board(&mut self, start_time: Duration, cancel: &Cancel) -> Result<(), BotFault> {
        let width = self.rules.width();
        let height = self.rules.height();
        let command = if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        };
        self.conversation.send(format!("{command}\n"));

        let answer = self.conversation.wait_for_answer(&command, &REMARKS, start_time, cancel);
        let answer = answer.map_err(BotFault::with_flush_hint)?;
        if first_word(&answer) != "OK" {
            let cause = format!("it answered {} to {command}, not OK", quoted(&answer));
            return Err(BotFault::new(BotFaultKind::NotAMove, cause));
        }
        Ok(())
    }

    /// Sends the `INFO` lines, which give the rules, a time for each move, and no limit for a whole game.
    fn send_settings(&self) {
        let mut settings = vec![
            format!("timeout_turn {}", self.move_time.as_millis()),
            "timeout_match 0".to_owned(),
            // This is the longest time that fits the 32 bits in which an engine may keep it.
            format!("time_left {}", i32::MAX),
        ];
        settings.extend(gomocup_lines::rule_settings(self.rules));

        let lines = settings.iter().map(|setting| format!("INFO {setting}\n")).collect();
        self.conversation.send(lines);
    }

    /// Returns whether the bot has answered about a position, whose marks it may still have.
    const fn has_old_board(&self) -> bool {
        self.last_move.is_some()
    }

    fn is_last_move(&self, coordinates: Coordinates) -> bool {
        self.last_move.is_some_and(|last_move| last_move.coordinates == coordinates)
    }

    fn remember_move(&mut self, coordinates: Coordinates) {
        self.last_move = Some(LastMove { coordinates, received_at: Instant::now() });
    }

    /// Sleeps for whatever is left of the pause after the bot's last move.
    fn pause_after_last_move(&self) {
        if let Some(last_move) = self.last_move
            && self.rules.cell_count() >= MIN_CELLS_FOR_PAUSE
        {
            thread::sleep(PAUSE_AFTER_MOVE.saturating_sub(last_move.received_at.elapsed()));
        }
    }

    /// Sends `RESTART`, and returns whether the bot answered `OK`.
    fn try_restart(&mut self, cancel: &Cancel) -> bool {
        self.pause_after_last_move();
        self.conversation.send("RESTART\n".to_owned());

        // A bot that has refused a position may first finish with it: an error for each cell, and a move.
        let max_answers = self.rules.cell_count() + 2;
        for _ in 0..max_answers {
            let answer =
                self.conversation.wait_for_answer("RESTART", &REMARKS, self.move_time, cancel);
            let Ok(answer) = answer else {
                return false;
            };
            match first_word(&answer).as_str() {
                "OK" => return true,
                "UNKNOWN" => return false,
                _ => {}
            }
        }
        false
    }

    /// Sends the bot the position, and returns the line that it answers. If the bot has printed a line
    /// since its last move, nothing is sent, and that line is either a fault or taken as the answer.
    fn ask_about(&mut self, game: &Game, cancel: &Cancel) -> Result<String, BotFault> {
        self.pause_after_last_move();
        if self.last_move.is_some()
            && let Some(line) = self.conversation.take_unasked_line(&REMARKS_BEFORE_A_MOVE)
        {
            self.check_is_no_second_move(&line)?;
            return Ok(line);
        }

        self.conversation.send(gomocup_lines::board_command(game));
        self.conversation.wait_for_answer("BOARD", &REMARKS_BEFORE_A_MOVE, self.move_time, cancel)
    }

    /// Fails if a line that the bot printed after its last move is a move too.
    fn check_is_no_second_move(&self, line: &str) -> Result<(), BotFault> {
        let Some(named) = parse_coordinates(line) else {
            return Ok(());
        };
        let cause = if self.is_last_move(named) {
            format!("it printed its move {} twice", format_coordinates(named))
        } else {
            format!("it printed a second move, {line}, for one question")
        };
        Err(BotFault::new(BotFaultKind::MovedTwice, cause))
    }

    /// Returns the legal move in the bot's answer, which is either `X,Y` or `SUGGEST X,Y`.
    fn read_move(&mut self, answer: &str, game: &Game, cancel: &Cancel) -> Result<Cell, BotFault> {
        let (keyword, after_keyword) = gomocup_lines::split_command(answer);
        let is_suggestion = keyword == "SUGGEST";
        let move_text = if is_suggestion { after_keyword } else { answer };
        let Some(named) = parse_coordinates(move_text) else {
            return Err(not_a_move_fault(answer, "1,2 (begin other output with DEBUG)"));
        };

        let cell = self.check_is_legal(named, game)?;
        if is_suggestion {
            self.accept_suggestion(named, cancel)?;
        }
        self.remember_move(named);
        Ok(cell)
    }

    fn check_is_legal(&self, named: Coordinates, game: &Game) -> Result<Cell, BotFault> {
        let position = game.position();
        let spelling = format_coordinates(named);
        let mut checked = check_move(position, position.legal_moves(), named, &spelling);
        if let Err(fault) = &mut checked
            && self.is_last_move(named)
        {
            fault.cause += ". That was its last answer too, so it may have printed that move twice";
        }
        checked
    }

    /// Tells the bot to play the move that it suggested. The wait for its confirmation counts as part of
    /// the move's time.
    fn accept_suggestion(&mut self, named: Coordinates, cancel: &Cancel) -> Result<(), BotFault> {
        let time_to_suggest = self.conversation.answer_time;
        self.conversation.send(format!("PLAY {}\n", format_coordinates(named)));
        self.conversation.wait_for_answer("PLAY", &REMARKS, self.move_time, cancel)?;
        self.conversation.answer_time += time_to_suggest;
        Ok(())
    }
}

/// Returns the first word of a line, in capitals.
fn first_word(line: &str) -> String {
    let (word, _rest) = gomocup_lines::split_command(line);
    word
}
