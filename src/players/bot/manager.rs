//! Our side of the talk with a bot. Every question carries the whole position, so a first bot needs
//! only `START`, `BOARD` and `END`, and undo needs nothing.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::process::Process;
use super::{Bot, Launch, protocol};
use crate::engine::Cancel;
use crate::game::{Cell, Game, Rules};

const START_UP: Duration = Duration::from_secs(5);
/// Engines use nearly all of their time, so an answer is late only a tenth and this much after it.
const MARGIN: Duration = Duration::from_millis(250);
/// A bot that prints more than this for one answer is flooding.
const MOST_BYTES: usize = 1 << 20;
/// Rapfi drops a command that follows its answer more closely than this. Boards too small for
/// gomoku do without the pause.
const PAUSE: Duration = Duration::from_millis(20);
const PAUSE_FROM_CELLS: usize = 25;
/// How often a wait looks at whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(20);
const QUOTED_CHARS: usize = 120;

pub struct Manager {
    bot: Bot,
    /// Started for the first move, and afresh after any failure.
    talk: Option<Talk>,
}

struct Talk {
    process: Process,
    rules: Rules,
    answered: Instant,
    /// The last line of its standard output that was no answer.
    remark: String,
}

impl Manager {
    pub const fn new(bot: Bot) -> Self {
        Self { bot, talk: None }
    }

    /// Its move, or why it forfeits.
    pub fn ask(&mut self, game: &Game, cancel: &Cancel) -> Result<Cell, String> {
        let launch = self.bot.launch.as_deref().ok_or("it was not named on the command line")?;
        let running = self.talk.take().filter(|talk| talk.rules == game.rules());
        let is_new = running.is_none();
        let mut talk = running.map_or_else(|| Talk::start(launch, game.rules()), Ok)?;
        let greeted = if is_new { talk.greet(launch, cancel) } else { Ok(()) };
        match greeted.and_then(|()| talk.ask(game, launch.move_time, cancel)) {
            Ok(cell) => {
                self.talk = Some(talk);
                Ok(cell)
            }
            Err(cause) => Err(
                match [talk.process.kill(), talk.remark].iter().find(|words| !words.is_empty()) {
                    Some(words) => format!("{cause}. Its last words: {}", quoted(words)),
                    None => cause,
                },
            ),
        }
    }
}

impl Talk {
    fn start(launch: &Launch, rules: Rules) -> Result<Self, String> {
        let process =
            Process::start(&launch.words).map_err(|error| format!("it did not start: {error}"))?;
        Ok(Self { process, rules, answered: Instant::now(), remark: String::new() })
    }

    fn greet(&mut self, launch: &Launch, cancel: &Cancel) -> Result<(), String> {
        let (rules, width, height) = (self.rules, self.rules.width(), self.rules.height());
        let start = if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        };
        self.process.send(format!("{start}\n"));
        let answer = self.answer(&start, &[], START_UP.max(launch.move_time), cancel)?;
        if protocol::command(&answer).0 != "OK" {
            return Err(format!("it answered {} to {start}, not OK", quoted(&answer)));
        }
        let turn = format!("timeout_turn {}", launch.move_time.as_millis());
        let times = [turn, "timeout_match 0".into(), format!("time_left {}", i32::MAX)];
        let settings = times.into_iter().chain(protocol::rule_settings(rules));
        self.process.send(settings.map(|setting| format!("INFO {setting}\n")).collect());
        Ok(())
    }

    fn ask(&mut self, game: &Game, time: Duration, cancel: &Cancel) -> Result<Cell, String> {
        let (rules, position) = (self.rules, game.position());
        if rules.cell_count() >= PAUSE_FROM_CELLS {
            std::thread::sleep(PAUSE.saturating_sub(self.answered.elapsed()));
        }
        let marks = game.moves().iter().map(|&cell| {
            let owner = if position.mark_at(cell) == Some(position.turn()) { 1 } else { 2 };
            format!("{},{owner}\n", protocol::point(rules, cell))
        });
        self.process.send(format!("BOARD\n{}DONE\n", String::from_iter(marks)));
        // A simple bot answers INFO lines with one of these.
        let answer = self.answer("BOARD", &["UNKNOWN", "OK"], time, cancel)?;
        let Some([column, row]) = protocol::numbers(&answer) else {
            return Err(format!(
                "it answered {}, not a move such as 1,2 (begin other output with DEBUG)",
                quoted(&answer)
            ));
        };
        match rules.cell_from_top(column, row) {
            Some(cell) if position.legal_moves().contains(cell) => Ok(cell),
            Some(_) => Err(format!("it played an illegal move: {column},{row} is taken")),
            None => Err(format!("it played an illegal move: {column},{row} is off the board")),
        }
    }

    /// The next line that is neither a remark nor begins with one of the `idle` words.
    fn answer(
        &mut self,
        question: &str,
        idle: &[&str],
        time: Duration,
        cancel: &Cancel,
    ) -> Result<String, String> {
        const FLOOD: &str = "it flooded its output";
        let (deadline, mut bytes) = (Instant::now() + time + time / 10 + MARGIN, 0);
        while Instant::now() < deadline && !cancel.is_cancelled() {
            let line = match self.process.receive(GLANCE) {
                Ok(line) => line.map_err(|too_long| format!("{FLOOD}: {too_long}"))?,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Err("it crashed or quit".into()),
            };
            let word = protocol::command(&line).0;
            if !["MESSAGE", "DEBUG"].iter().chain(idle).any(|&remark| word.starts_with(remark)) {
                self.answered = Instant::now();
                return Ok(line);
            }
            bytes += line.len() + 1;
            self.remark = line;
            if bytes > MOST_BYTES {
                return Err(FLOOD.into());
            }
        }
        let hint = if bytes == 0 { "; its output may never have been flushed" } else { "" };
        Err(format!("it was late: no answer to {question} within {} ms{hint}", time.as_millis()))
    }
}

fn quoted(words: &str) -> String {
    format!("\"{}\"", String::from_iter(words.chars().take(QUOTED_CHARS)))
}
