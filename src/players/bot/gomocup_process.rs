//! One process of a bot that speaks the Gomocup protocol: starting it, clearing its board, and reading
//! its moves. Which questions it gets is up to its seat, in `gomocup` or `pbrain`.
//!
//! These words are used here:
//!
//! - A *bot* is another program that plays a side.
//! - A *fault* is the way in which a bot failed to give a legal move, such as crashing or being
//!   late. It *forfeits* the game by that.
//! - A *launch* says how a bot is started and how long it may take to answer.
//! - A *remark* is a line that a bot prints beside its answers, such as one that begins with
//!   `DEBUG`.

use std::thread;
use std::time::{Duration, Instant};

use super::Launch;
use super::conversation::{Conversation, check_move, not_a_move_fault};
use super::gomocup_lines::{self, format_coordinates, parse_coordinates};
use crate::engine::Cancel;
use crate::game::{Cell, Game, Rules};
use crate::players::Coordinates;
use crate::players::fault::{BotFault, BotFaultKind, quoted};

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

/// An engine that has not answered `RESTART` in this time is taken not to know the word. It loses nothing
/// by that, so the wait can be short however long its moves may take.
const TIME_TO_RESTART: Duration = Duration::from_secs(3);

/// One process of a bot, which has accepted the board and been told the rules.
pub struct GomocupBot {
    conversation: Conversation,
    pub rules: Rules,
    move_time: Duration,
    last_move: Option<LastMove>,
}

#[derive(Clone, Copy)]
struct LastMove {
    coordinates: Coordinates,
    received_at: Instant,
}

impl GomocupBot {
    pub fn start(launch: &Launch, rules: Rules, cancel: &Cancel) -> Result<Self, BotFault> {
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
            let cause =
                format!("it answered {} to {command}, where OK was expected", quoted(&answer));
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
    pub const fn has_old_board(&self) -> bool {
        self.last_move.is_some()
    }

    fn is_last_move(&self, coordinates: Coordinates) -> bool {
        self.last_move.is_some_and(|last_move| last_move.coordinates == coordinates)
    }

    pub fn remember_move(&mut self, coordinates: Coordinates) {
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

    /// Returns how long the bot took over its last answer.
    pub const fn answer_time(&self) -> Duration {
        self.conversation.answer_time
    }

    /// Kills the bot because of a fault, and returns that fault with the bot's last words added.
    pub fn end_with(self, fault: BotFault) -> BotFault {
        self.conversation.end_with(fault)
    }

    /// Sends `RESTART`, and returns whether the bot's very next answer is `OK`. The bot is then as it was
    /// after `START`, and is told the settings again.
    pub fn restart_for_new_game(&mut self, cancel: &Cancel) -> bool {
        self.pause_after_last_move();
        self.conversation.send("RESTART\n".to_owned());

        let answer =
            self.conversation.wait_for_answer("RESTART", &REMARKS, TIME_TO_RESTART, cancel);
        let has_restarted = answer.is_ok_and(|line| first_word(&line) == "OK");
        if has_restarted {
            self.last_move = None;
            self.send_settings();
        }
        has_restarted
    }

    /// Sends `RESTART` to a bot that has refused a `BOARD`, now or earlier, and returns whether it
    /// answered `OK`.
    pub fn restart_after_refusal(&mut self, cancel: &Cancel) -> bool {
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

    /// Sends the bot the lines that ask for a move, and returns the line that it answers. If the bot has
    /// printed a line since its last move, nothing is sent, and that line is either a fault or taken as
    /// the answer.
    pub fn ask(&mut self, question: String, cancel: &Cancel) -> Result<String, BotFault> {
        self.pause_after_last_move();
        if self.last_move.is_some()
            && let Some(line) = self.conversation.take_unasked_line(&REMARKS_BEFORE_A_MOVE)
        {
            self.check_is_no_second_move(&line)?;
            return Ok(line);
        }

        let command = first_word(&question);
        self.conversation.send(question);
        self.conversation.wait_for_answer(&command, &REMARKS_BEFORE_A_MOVE, self.move_time, cancel)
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
    pub fn read_move(
        &mut self,
        answer: &str,
        game: &Game,
        cancel: &Cancel,
    ) -> Result<Cell, BotFault> {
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
pub fn first_word(line: &str) -> String {
    let (word, _rest) = gomocup_lines::split_command(line);
    word
}
