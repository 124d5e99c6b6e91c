//! Waiting for a bot's answer, within its limits of time and output.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::Launch;
use super::process::Process;
use crate::engine::Cancel;
use crate::game::{Cell, Cells, Position};
use crate::players::fault::{BotFault, BotFaultKind, quoted};

/// Engines use nearly all of their time, so an answer is late only a tenth and this much after it.
const MARGIN: Duration = Duration::from_millis(250);
/// A bot that prints more than this for one answer is flooding.
const MOST_BYTES: usize = 1 << 20;
/// A wait is made of steps of this length. After each it checks that it is still wanted.
const STEP: Duration = Duration::from_millis(20);
/// If a step takes longer than this, we were stopped, and the rest is not counted against the bot.
const LONGEST_STEP: Duration = Duration::from_millis(100);

pub struct Talk {
    pub process: Process,
    /// The last line of its standard output that was no answer.
    remark: Option<String>,
    /// For its last answer.
    pub waited: Duration,
}

impl Talk {
    /// `farewell` is the line that asks it to exit, if its protocol has one.
    pub fn start(launch: &Launch, farewell: Option<&'static str>) -> Result<Self, BotFault> {
        let process = Process::start(&launch.words, farewell, launch.log.clone());
        let fault = |error| BotFault {
            is_at_start: true,
            ..BotFault::new(BotFaultKind::Crashed, format!("it did not start: {error}"))
        };
        Ok(Self { process: process.map_err(fault)?, remark: None, waited: Duration::ZERO })
    }

    /// The next line that does not begin with one of the `remarks`. `question` is for the message.
    pub fn answer(
        &mut self,
        question: &str,
        remarks: &[&str],
        time: Duration,
        cancel: &Cancel,
    ) -> Result<String, BotFault> {
        let (mut bytes, mut has_failed) = (0, false);
        self.waited = Duration::ZERO;
        while self.waited < time + time / 10 + MARGIN && !cancel.is_cancelled() {
            let started = Instant::now();
            let received = self.process.receive(STEP);
            self.waited += started.elapsed().min(LONGEST_STEP);
            let line = match received {
                Ok(line) => line.map_err(|too_long| flood(format!(": {too_long}")))?,
                // A child of the bot may keep its output open after it has failed.
                Err(RecvTimeoutError::Timeout) if !has_failed => {
                    has_failed = self.process.has_failed();
                    continue;
                }
                Err(_) => return Err(BotFault::new(BotFaultKind::Crashed, "it crashed or quit")),
            };
            if !self.is_remark(&line, remarks) {
                return Ok(line);
            }
            bytes += line.len() + 1;
            if bytes > MOST_BYTES {
                return Err(flood(String::new()));
            }
        }
        let late = format!("it was late: no answer to {question} within {} ms", time.as_millis());
        Err(BotFault::new(BotFaultKind::Late, late))
    }

    /// A line that it has printed without being asked, other than a remark.
    pub fn unasked(&mut self, remarks: &[&str]) -> Option<String> {
        let waiting = std::iter::from_fn(|| self.process.receive(Duration::ZERO).ok()?.ok())
            .take(100)
            .collect_vec();
        waiting.into_iter().find(|line| !self.is_remark(line, remarks))
    }

    fn is_remark(&mut self, line: &str, remarks: &[&str]) -> bool {
        let capitals = line.to_uppercase();
        let is_remark = remarks.iter().any(|remark| capitals.starts_with(remark));
        if is_remark {
            self.remark = Some(line.into());
        }
        is_remark
    }

    /// Ends the bot, and adds its last words to the fault.
    pub fn end_with(self, fault: BotFault) -> BotFault {
        let errors = self.process.kill();
        BotFault {
            last_words: if errors.is_empty() { Vec::from_iter(self.remark) } else { errors },
            ..fault
        }
    }
}

fn flood(detail: String) -> BotFault {
    BotFault::new(BotFaultKind::Flooded, format!("it flooded its output{detail}"))
}

pub fn not_a_move(answer: &str, advice: &str) -> BotFault {
    BotFault::new(
        BotFaultKind::NotAMove,
        format!("it answered {}, not a move such as {advice}", quoted(answer)),
    )
}

/// The cell in a column and a row from the top left, if it is `legal`. `spelled` is for the message.
pub fn legal_cell(
    position: &Position,
    legal: Cells,
    (column, row): (i64, i64),
    spelled: &str,
) -> Result<Cell, BotFault> {
    let why = match position.rules().cell_from_top(column, row) {
        Some(cell) if legal.contains(cell) => return Ok(cell),
        Some(cell) if position.free().contains(cell) => "is not among the legal moves",
        Some(_) => "is taken",
        None => "is off the board",
    };
    Err(BotFault::new(
        BotFaultKind::Illegal(column, row),
        format!("it played an illegal move: {spelled} {why}"),
    ))
}
