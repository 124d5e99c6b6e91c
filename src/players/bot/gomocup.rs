//! Our side of the Gomocup protocol. Every question carries the whole position, so a first bot needs
//! only `START`, `BOARD` and `END`, and undo needs nothing.
//!
//! The specification has `RESTART` before each `BOARD`, and engines built on Piskvork's template clear
//! their board only then. But a simple bot may crash on that word. So it is sent only to a bot that has
//! answered a `BOARD` with `ERROR`, which those engines do when a listed cell is on their board already.

use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::conversation::{Talk, legal_cell, not_a_move};
use super::{Launch, gomocup_lines};
use crate::dice::Roll;
use crate::engine::Cancel;
use crate::game::{Cell, Game, Rules};
use crate::players::fault::{BotFault, BotFaultKind, quoted};
use crate::players::seat::{Reply, Seat};

const REMARKS: [&str; 2] = ["MESSAGE", "DEBUG"];
/// A simple bot answers `INFO` lines with one of the last two.
const NO_MOVES: [&str; 4] = ["MESSAGE", "DEBUG", "UNKNOWN", "OK"];
/// Rapfi drops a command that follows its answer more closely than this. Boards too small for
/// gomoku do without the pause.
const PAUSE: Duration = Duration::from_millis(20);
const PAUSE_FROM_CELLS: usize = 25;

pub struct Gomocup {
    launch: Arc<Launch>,
    /// Started for the first move, and afresh after any failure.
    running: Option<Running>,
    clearing: Clearing,
    outlives_illegal_moves: bool,
}

/// What a bot needs before it is given a new position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Clearing {
    Nothing,
    Restart,
    /// It does not know `RESTART` either.
    NewProcess,
}

struct Running {
    talk: Talk,
    rules: Rules,
    /// When it last gave a move, and which.
    last_move: Option<(Instant, [i64; 2])>,
}

impl Seat for Gomocup {
    fn start(&mut self, rules: Rules, cancel: &Cancel) -> Result<(), BotFault> {
        if self.running.as_ref().is_none_or(|running| running.rules != rules) {
            self.running = None;
            let mut talk = Talk::start(&self.launch, Some("END"))?;
            if let Err(fault) = greet(&mut talk, &self.launch, rules, cancel) {
                return Err(talk.end_with(BotFault { is_at_start: true, ..fault }));
            }
            self.running = Some(Running { talk, rules, last_move: None });
        }
        Ok(())
    }

    fn keep_running_after_illegal_moves(&mut self) {
        self.outlives_illegal_moves = true;
    }

    fn announce_game(&mut self, number: u64) {
        self.launch.announce_game(number);
    }

    fn last_move_time(&self) -> Duration {
        self.running.as_ref().map_or(Duration::ZERO, |running| running.talk.waited)
    }

    fn reply(&mut self, game: &Game, _: Roll, cancel: &Cancel) -> Reply {
        self.ask(game, cancel).map_or_else(Reply::Forfeit, Reply::Move)
    }
}

impl Gomocup {
    pub const fn new(launch: Arc<Launch>) -> Self {
        Self { launch, running: None, clearing: Clearing::Nothing, outlives_illegal_moves: false }
    }

    fn ask(&mut self, game: &Game, cancel: &Cancel) -> Result<Cell, BotFault> {
        self.start(game.rules(), cancel)?;
        let (mut running, time) =
            (self.running.take().expect("it has started"), self.launch.move_time);
        let has_old_board = running.last_move.is_some();
        if has_old_board && self.clearing == Clearing::Restart && !running.restart(time, cancel) {
            self.clearing = Clearing::NewProcess;
        }
        if has_old_board && self.clearing == Clearing::NewProcess {
            drop(running);
            return self.ask(game, cancel);
        }
        let cell = match running.question(game, time, cancel) {
            Ok(answer)
                if has_old_board
                    && self.clearing == Clearing::Nothing
                    && gomocup_lines::command(&answer).0 == "ERROR" =>
            {
                (self.clearing, self.running) = (Clearing::Restart, Some(running));
                return self.ask(game, cancel);
            }
            answer => answer.and_then(|answer| running.read_move(&answer, game, time, cancel)),
        };
        match cell {
            Ok(_) => {}
            Err(BotFault { kind: BotFaultKind::Illegal(column, row), .. })
                if self.outlives_illegal_moves =>
            {
                running.last_move = Some((Instant::now(), [column, row]));
            }
            Err(fault) => return Err(running.talk.end_with(fault)),
        }
        self.running = Some(running);
        cell
    }
}

fn greet(talk: &mut Talk, launch: &Launch, rules: Rules, cancel: &Cancel) -> Result<(), BotFault> {
    let (width, height) = (rules.width(), rules.height());
    let start = if width == height {
        format!("START {width}")
    } else {
        format!("RECTSTART {width},{height}")
    };
    talk.process.send(format!("{start}\n"));
    let answer = talk
        .answer(&start, &REMARKS, launch.start_time, cancel)
        .map_err(BotFault::with_flush_hint)?;
    if gomocup_lines::command(&answer).0 != "OK" {
        return Err(BotFault::new(
            BotFaultKind::NotAMove,
            format!("it answered {} to {start}, not OK", quoted(&answer)),
        ));
    }
    let turn = format!("timeout_turn {}", launch.move_time.as_millis());
    let times = [turn, "timeout_match 0".into(), format!("time_left {}", i32::MAX)];
    let settings = times.into_iter().chain(gomocup_lines::rule_settings(rules));
    talk.process.send(settings.map(|setting| format!("INFO {setting}\n")).collect());
    Ok(())
}

impl Running {
    fn pause(&self) {
        if let Some((at, _)) =
            self.last_move.filter(|_| self.rules.cell_count() >= PAUSE_FROM_CELLS)
        {
            std::thread::sleep(PAUSE.saturating_sub(at.elapsed()));
        }
    }

    /// Whether it said `OK`. After an `ERROR` it may first finish the position that it refused.
    fn restart(&mut self, time: Duration, cancel: &Cancel) -> bool {
        self.pause();
        self.talk.process.send("RESTART\n".into());
        let answers =
            std::iter::from_fn(|| self.talk.answer("RESTART", &REMARKS, time, cancel).ok());
        let mut words = answers
            .take(self.rules.cell_count() + 2)
            .map(|answer| gomocup_lines::command(&answer).0);
        words.find(|word| word == "OK" || word == "UNKNOWN").is_some_and(|word| word == "OK")
    }

    fn question(
        &mut self,
        game: &Game,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<String, BotFault> {
        self.pause();
        if let Some((_, last)) = self.last_move
            && let Some(line) = self.talk.unasked(&NO_MOVES)
        {
            return match gomocup_lines::numbers(&line) {
                Some(point) if point == last => Err(printed_twice(last)),
                Some(_) => Err(BotFault::new(
                    BotFaultKind::MovedTwice,
                    format!("it printed a second move, {line}, for one question"),
                )),
                None => Ok(line),
            };
        }
        self.talk.process.send(gomocup_lines::question(game));
        self.talk.answer("BOARD", &NO_MOVES, time, cancel)
    }

    fn read_move(
        &mut self,
        answer: &str,
        game: &Game,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Cell, BotFault> {
        let (word, suggested) = gomocup_lines::command(answer);
        let point = gomocup_lines::numbers(if word == "SUGGEST" { suggested } else { answer });
        let point =
            point.ok_or_else(|| not_a_move(answer, "1,2 (begin other output with DEBUG)"))?;
        let spelled = point.iter().join(",");
        let is_repeat = self.last_move.is_some_and(|(_, last)| last == point);
        let cell =
            legal_cell(game.position(), game.position().legal_moves(), point.into(), &spelled)
                .map_err(|mut fault| {
                    fault.cause += if is_repeat {
                        ". That was its last answer too, so it may have printed that move twice"
                    } else {
                        ""
                    };
                    fault
                })?;
        if word == "SUGGEST" {
            self.talk.process.send(format!("PLAY {spelled}\n"));
            let thought = self.talk.waited;
            self.talk.answer("PLAY", &REMARKS, time, cancel)?;
            self.talk.waited += thought;
        }
        self.last_move = Some((Instant::now(), point));
        Ok(cell)
    }
}

fn printed_twice([column, row]: [i64; 2]) -> BotFault {
    BotFault::new(BotFaultKind::MovedTwice, format!("it printed its move {column},{row} twice"))
}
