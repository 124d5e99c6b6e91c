//! The player that is being checked, and all that it has answered.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::dice::Dice;
use crate::engine::{Cancel, Computer, Level, Oracle};
use crate::game::{Cell, Game, Position, Rules};
use crate::players::{BotFault, BotFaultKind, Player, Reply, Seat};

pub struct Examinee<'a> {
    seat: Box<dyn Seat>,
    /// On a tiny board a level has all its choices tried.
    level: Option<Level>,
    computer: Computer,
    seed: u64,
    /// How many questions it has had. This numbers the dice.
    asked: u64,
    /// Each different answer in each position.
    answers: FxHashMap<u32, Answers>,
    /// Called before each question to the seat.
    on_ask: &'a dyn Fn(),
}

struct Answers {
    position: Position,
    replies: Vec<Reply>,
    /// The first of them.
    took: Duration,
}

impl<'a> Examinee<'a> {
    pub fn new(player: &Player, rules: Rules, seed: u64, on_ask: &'a dyn Fn()) -> Self {
        Self {
            seat: player.seat(rules),
            level: player.level().filter(|_| rules.is_tiny()),
            computer: Computer::default(),
            seed,
            asked: 0,
            answers: FxHashMap::default(),
            on_ask,
        }
    }

    /// Whether [`Self::ask`] gives every move that the player could ever make.
    pub const fn tells_all_its_choices(&self) -> bool {
        self.level.is_some()
    }

    pub fn keep_running_after_illegal_moves(&mut self) {
        self.seat.keep_running_after_illegal_moves();
    }

    /// Its replies, and how long they took.
    pub fn ask(&mut self, game: &Game) -> (Vec<Reply>, Duration) {
        let (position, cancel, started) = (game.position(), Cancel::default(), Instant::now());
        let replies = if let Some(level) = self.level {
            self.computer.choices(level, position, &cancel).iter().map(Reply::Move).collect()
        } else {
            (self.on_ask)();
            self.asked += 1;
            vec![self.seat.reply(game, Dice::new(self.seed, self.asked).roll(), &cancel)]
        };
        let (position, took) = (*position, started.elapsed());
        let none_yet = Answers { position, replies: Vec::new(), took };
        let known = &mut self.answers.entry(position.pack()).or_insert(none_yet).replies;
        let new = Vec::from_iter(replies.iter().filter(|reply| !known.contains(reply)).cloned());
        known.extend(new);
        (replies, took)
    }

    /// The same for all that it has answered in this position. It is asked only if that is nothing yet.
    pub fn recall(&mut self, game: &Game) -> (Vec<Reply>, Duration) {
        match self.answers.get(&game.position().pack()) {
            Some(answers) => (answers.replies.clone(), answers.took),
            None => self.ask(game),
        }
    }

    /// In how many different positions it has been asked.
    pub fn positions(&self) -> u64 {
        self.answers.len() as u64
    }

    /// Whether every answer so far would have been right with its row and column the other way round.
    pub fn seems_to_swap(&self) -> bool {
        let is_right_if_swapped = |position: &Position, reply: &Reply| {
            named_place(position.rules(), reply)
                .and_then(|(column, row)| position.rules().cell_from_top(row, column))
                .is_some_and(|cell| position.check(cell).is_ok() && keeps_value(position, cell))
        };
        self.answers.values().all(|Answers { position, replies, .. }| {
            replies.iter().all(|reply| is_right_if_swapped(position, reply))
        })
    }
}

/// The column and the row that a reply names, whether or not that move is legal.
pub fn named_place(rules: Rules, reply: &Reply) -> Option<(i64, i64)> {
    match *reply {
        Reply::Move(cell) => {
            let (column, row) = rules.place_from_top(cell);
            Some((column as i64, row as i64))
        }
        Reply::Forfeit(BotFault { kind: BotFaultKind::Illegal(column, row), .. }) => {
            Some((column, row))
        }
        _ => None,
    }
}

pub fn is_right(position: &Position, reply: &Reply) -> bool {
    matches!(*reply, Reply::Move(cell) if keeps_value(position, cell))
}

/// Whether a move keeps the win or the draw that the position is worth.
pub fn keeps_value(position: &Position, cell: Cell) -> bool {
    let cancel = Cancel::default();
    let mut oracle = Oracle::new(position, &cancel);
    let left = oracle.value_of_move(cell, 0);
    left.is_win() || oracle.value(0).same_result(left)
}
