//! What both protocols share: waiting for a bot's answer within its limits of time and output, and
//! checking the move that it names.
//!
//! A "remark" is a line that a bot prints beside its answers, such as one that begins with `DEBUG`. Each
//! protocol says which prefixes mark a remark.
//!
//! These words are used here:
//!
//! - A *bot* is another program that plays a side.
//! - A *fault* is the way in which a bot failed to give a legal move, such as crashing or being
//!   late. It *forfeits* the game by that.
//! - A *launch* says how a bot is started and how long it may take to answer.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::Launch;
use super::process::{OutputLine, Process};
use crate::engine::Cancel;
use crate::game::{Cell, Cells, Position};
use crate::players::Coordinates;
use crate::players::fault::{BotFault, BotFaultKind, quoted};

/// Engines use nearly all of their time, so an answer is late only after that time, a tenth of it, and
/// this margin.
const LATENESS_MARGIN: Duration = Duration::from_millis(250);
/// A bot that prints more remarks than this before one answer is flooding its output.
const MAX_REMARK_BYTES: usize = 1024 * 1024;
/// At most this many waiting lines are looked at for one that the bot was not asked for.
const MAX_UNASKED_LINES: usize = 100;
/// A wait for an answer is made of steps of this length, so that it can be cancelled between them.
const WAIT_STEP: Duration = Duration::from_millis(20);
/// If a step takes longer than this, our own process was stopped, and the rest of the step is not
/// counted against the bot.
const MAX_COUNTED_STEP: Duration = Duration::from_millis(100);

/// The questions to one process of a bot, and its answers.
pub struct Conversation {
    process: Process,
    last_remark: Option<String>,
    /// How long the bot took over its last answer.
    pub answer_time: Duration,
}

impl Conversation {
    /// Starts the bot. `exit_command` is the line that asks it to exit, if its protocol has one.
    pub fn start(launch: &Launch, exit_command: Option<&'static str>) -> Result<Self, BotFault> {
        match Process::start(&launch.invocation, exit_command, launch.log_file.clone()) {
            Ok(process) => Ok(Self { process, last_remark: None, answer_time: Duration::ZERO }),
            Err(error) => {
                let cause = format!("it did not start: {error}");
                Err(BotFault::new(BotFaultKind::Crashed, cause).at_start())
            }
        }
    }

    /// Sends whole lines to the bot, without waiting.
    pub fn send(&self, lines: String) {
        self.process.send(lines);
    }

    /// Waits for the next line that is not a remark. `question` names what was asked, for the message
    /// about a late answer. A wait that is cancelled ends as a late answer does.
    pub fn wait_for_answer(
        &mut self,
        question: &str,
        remark_prefixes: &[&str],
        time_limit: Duration,
        cancel: &Cancel,
    ) -> Result<String, BotFault> {
        let late_after = time_limit + time_limit / 10 + LATENESS_MARGIN;
        let mut remark_bytes = 0;
        let mut has_exited_with_error = false;

        self.answer_time = Duration::ZERO;
        while self.answer_time < late_after && !cancel.is_cancelled() {
            match self.wait_one_step() {
                Ok(Ok(line)) => {
                    if !is_remark(&line, remark_prefixes) {
                        return Ok(line);
                    }
                    remark_bytes += line.len() + "\n".len();
                    self.last_remark = Some(line);
                    if remark_bytes > MAX_REMARK_BYTES {
                        return Err(BotFault::new(
                            BotFaultKind::Flooded,
                            "it printed too much before its answer",
                        ));
                    }
                }
                Ok(Err(too_long)) => {
                    let cause = format!("it printed too much: {too_long}");
                    return Err(BotFault::new(BotFaultKind::Flooded, cause));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(crash_fault()),
                // A child of the bot may keep its output open after it has failed. One more step is
                // waited then, for whatever the bot printed before it exited.
                Err(RecvTimeoutError::Timeout) => {
                    if has_exited_with_error {
                        return Err(crash_fault());
                    }
                    has_exited_with_error = self.process.has_exited_with_error();
                }
            }
        }

        let milliseconds = time_limit.as_millis();
        let cause =
            format!("it was late: it gave no answer to {question} within {milliseconds} ms");
        Err(BotFault::new(BotFaultKind::Late, cause))
    }

    /// Waits briefly for a line, and adds the wait to the time of the bot's answer.
    fn wait_one_step(&mut self) -> Result<OutputLine, RecvTimeoutError> {
        let started = Instant::now();
        let received = self.process.receive(WAIT_STEP);
        self.answer_time += started.elapsed().min(MAX_COUNTED_STEP);
        received
    }

    /// Takes the lines that the bot has printed without being asked, and returns the first that is not
    /// a remark.
    pub fn take_unasked_line(&mut self, remark_prefixes: &[&str]) -> Option<String> {
        for line in self.take_waiting_lines() {
            if !is_remark(&line, remark_prefixes) {
                return Some(line);
            }
            self.last_remark = Some(line);
        }
        None
    }

    fn take_waiting_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        while lines.len() < MAX_UNASKED_LINES
            && let Ok(Ok(line)) = self.process.receive(Duration::ZERO)
        {
            lines.push(line);
        }
        lines
    }

    /// Kills the bot because of a fault, and returns that fault with the bot's last words added.
    pub fn end_with(self, fault: BotFault) -> BotFault {
        let mut last_words = self.process.kill();
        if last_words.is_empty()
            && let Some(remark) = self.last_remark
        {
            last_words.push(remark);
        }
        BotFault { stderr_tail: last_words, ..fault }
    }
}

/// Returns whether a line begins with one of the prefixes, in either letter case.
fn is_remark(line: &str, remark_prefixes: &[&str]) -> bool {
    let in_capitals = line.to_uppercase();
    remark_prefixes.iter().any(|prefix| in_capitals.starts_with(prefix))
}

fn crash_fault() -> BotFault {
    BotFault::new(BotFaultKind::Crashed, "it crashed or quit")
}

/// Returns the fault for an answer that cannot be read as a move. `example` shows how to write one.
pub fn not_a_move_fault(answer: &str, example: &str) -> BotFault {
    let cause = format!("it answered {}, which is not a move such as {example}", quoted(answer));
    BotFault::new(BotFaultKind::NotAMove, cause)
}

/// Returns the cell that a bot named, if it is one of the `legal_moves`. `spelling` is the move as the
/// bot's protocol writes it, for the message about an illegal one.
pub fn check_move(
    position: &Position,
    legal_moves: Cells,
    named: Coordinates,
    spelling: &str,
) -> Result<Cell, BotFault> {
    let reason = match named.to_cell(position.rules()) {
        Some(cell) if legal_moves.contains(cell) => return Ok(cell),
        Some(cell) if position.free().contains(cell) => "is not among the legal moves",
        Some(_) => "is taken",
        None => "is off the board",
    };
    let cause = format!("it played an illegal move: {spelling} {reason}");
    Err(BotFault::new(BotFaultKind::Illegal(named), cause))
}
