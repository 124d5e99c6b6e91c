//! CodinGame's protocol, which bots speak in ultimate. One process plays one game. It is told the other
//! side's last move and the legal ones, each as `ROW COLUMN` from 0 at the top left.
//!
//! Nothing sets up a position or takes a move back. So the process is kept through a question that is
//! cancelled, and its answer is kept in case the question comes again.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::Launch;
use super::conversation::{Talk, legal_cell, not_a_move};
use crate::dice::{Dice, Roll};
use crate::engine::Cancel;
use crate::game::{Cell, Cells, Game, Mark, Position, Rules};
use crate::players::fault::{BotFault, BotFaultKind};
use crate::players::seat::{Reply, Seat};

pub struct CodinGame {
    launch: Arc<Launch>,
    running: Option<Running>,
    /// For the order of the legal moves, which CodinGame's referee shuffles.
    dice: Dice,
}

struct Running {
    talk: Talk,
    /// The moves before its latest question, and its answer once that has come.
    asked: Vec<Cell>,
    answer: Option<Cell>,
}

pub fn point(rules: Rules, cell: Cell) -> String {
    let (column, row) = rules.place_from_top(cell);
    format!("{row} {column}")
}

/// The column and the row at the start of a line. More text may follow.
pub fn parse_point(line: &str) -> Option<(i64, i64)> {
    let (row, column) = line.split_whitespace().map_while(|word| word.parse().ok()).next_tuple()?;
    Some((column, row))
}

impl Seat for CodinGame {
    /// It has no greeting, so it is asked for a first move.
    fn start(&mut self, rules: Rules, cancel: &Cancel) -> Result<(), BotFault> {
        self.ask(&Game::new(rules, Mark::X), cancel).map(drop)
    }

    fn announce_game(&mut self, number: u64) {
        self.launch.announce_game(number);
    }

    fn last_move_time(&self) -> Duration {
        self.running.as_ref().map_or(Duration::ZERO, |running| running.talk.waited)
    }

    fn reply(&mut self, game: &Game, roll: Roll, cancel: &Cancel) -> Reply {
        self.dice = Dice::new(roll.number(), 0);
        self.ask(game, cancel).map_or_else(Reply::Forfeit, Reply::Move)
    }

    fn can_begin_after(&mut self, game: &Game, side: Mark) -> Result<(), &'static str> {
        // A corner, which a bot that ignores the list would hardly choose by itself.
        let forced =
            Game::replay(game.rules(), Mark::X, &[Cell::new(0)]).expect("the board is empty");
        match game.moves().len() {
            2.. => Err("CodinGame's protocol cannot give a bot more than one opening move"),
            1 if side == game.first()
                && self
                    .dictate_first_move(&forced, &Cancel::default())
                    .is_err_and(|fault| matches!(fault.kind, BotFaultKind::Illegal(..))) =>
            {
                Err(
                    "this bot ignores the list of legal moves, so it cannot be given its first move",
                )
            }
            _ => Ok(()),
        }
    }
}

impl CodinGame {
    pub fn new(launch: Arc<Launch>) -> Self {
        Self { launch, running: None, dice: Dice::new(0, 0) }
    }

    fn ask(&mut self, game: &Game, cancel: &Cancel) -> Result<Cell, BotFault> {
        let (moves, legal) = (game.moves(), game.position().legal_moves());
        let follows = |running: &Running| {
            running.answer.is_some_and(|own| {
                moves
                    .split_last()
                    .is_some_and(|(_, before)| before == [&running.asked[..], &[own]].concat())
            })
        };
        match &self.running {
            Some(running) if running.asked == moves => {
                return self.await_answer(game.position(), legal, cancel);
            }
            Some(running) if follows(running) => {}
            _ if moves.len() < 2 => self.start_game()?,
            _ if moves.len() == 2 => self.dictate_first_move(game, cancel)?,
            _ => {
                return Err(BotFault::new(
                    BotFaultKind::Crashed,
                    "it cannot join a game in the middle",
                ));
            }
        }
        self.send(game.rules(), moves, legal);
        self.await_answer(game.position(), legal, cancel)
    }

    fn start_game(&mut self) -> Result<(), BotFault> {
        self.running = None;
        self.running = Some(Running {
            talk: Talk::start(&self.launch, None)?,
            asked: Vec::new(),
            answer: None,
        });
        Ok(())
    }

    /// For an opening whose one move is the bot's own: that move is offered as the only legal one.
    fn dictate_first_move(&mut self, game: &Game, cancel: &Cancel) -> Result<(), BotFault> {
        self.start_game()?;
        self.send(game.rules(), &[], game.moves()[0].into());
        self.await_answer(&game.position_at(0), game.moves()[0].into(), cancel).map(drop)
    }

    fn send(&mut self, rules: Rules, moves: &[Cell], legal: Cells) {
        let Some(running) = &mut self.running else { return };
        let last = moves.last().map_or("-1 -1".into(), |&cell| point(rules, cell));
        let mut listed = legal.iter().map(|cell| point(rules, cell)).collect_vec();
        self.dice.shuffle(&mut listed);
        let listed = listed.join("\n");
        running.talk.process.send(format!("{last}\n{}\n{listed}\n", legal.len()));
        (running.asked, running.answer) = (moves.to_vec(), None);
    }

    fn await_answer(
        &mut self,
        position: &Position,
        legal: Cells,
        cancel: &Cancel,
    ) -> Result<Cell, BotFault> {
        let mut running = self.running.take().expect("it has been asked");
        let is_first = running.asked.len() < 2;
        let time = if is_first { self.launch.start_time } else { self.launch.move_time };
        let answer = running.answer.map_or_else(
            || {
                let line = running.talk.answer("its turn", &[], time, cancel)?;
                let (column, row) = parse_point(&line).ok_or_else(|| {
                    not_a_move(&line, "4 4 (write other output to standard error)")
                })?;
                legal_cell(position, legal, (column, row), &format!("{row} {column}"))
            },
            Ok,
        );
        match answer {
            Err(fault) if !cancel.is_cancelled() => {
                let is_at_start =
                    is_first && matches!(fault.kind, BotFaultKind::Crashed | BotFaultKind::Late);
                let fault = if is_first { fault.with_flush_hint() } else { fault };
                Err(running.talk.end_with(BotFault { is_at_start, ..fault }))
            }
            _ => {
                self.running = Some(Running { answer: answer.clone().ok(), ..running });
                answer
            }
        }
    }
}
