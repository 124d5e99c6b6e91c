//! The player that is being checked. It is asked about each position once.

use rustc_hash::FxHashMap;

use crate::dice::Dice;
use crate::engine::{Cancel, Computer, Level, Oracle};
use crate::game::{Cell, Game, Position, Rules};
use crate::players::{BotFault, BotFaultKind};
use crate::players::{Player, Reply, Seat};

pub struct Examinee<'a> {
    seat: Box<dyn Seat>,
    /// On a tiny board a level has all its choices tried.
    level: Option<Level>,
    computer: Computer,
    seed: u64,
    answers: FxHashMap<u32, (Position, Vec<Reply>)>,
    /// Called before each question to the seat.
    on_ask: &'a dyn Fn(),
}

impl<'a> Examinee<'a> {
    pub fn new(player: &Player, rules: Rules, seed: u64, on_ask: &'a dyn Fn()) -> Self {
        let level = player.level().filter(|_| rules.is_tiny());
        Self {
            seat: player.seat(rules),
            level,
            computer: Computer::default(),
            seed,
            answers: FxHashMap::default(),
            on_ask,
        }
    }

    pub const fn is_sampled(&self) -> bool {
        self.level.is_none()
    }

    pub fn keep_running_after_illegal_moves(&mut self) {
        self.seat.keep_running_after_illegal_moves();
    }

    /// `question` numbers the dice.
    pub fn replies(&mut self, game: &Game, question: u64) -> Vec<Reply> {
        let (position, cancel) = (game.position(), Cancel::default());
        if let Some(level) = self.level {
            return self
                .computer
                .choices(level, position, &cancel)
                .iter()
                .map(Reply::Move)
                .collect();
        }
        let ask = || {
            (self.on_ask)();
            (*position, vec![self.seat.reply(game, Dice::new(self.seed, question).roll(), &cancel)])
        };
        self.answers.entry(position.pack()).or_insert_with(ask).1.clone()
    }

    /// Whether every answer so far would have been right with its row and column the other way round.
    pub fn seems_to_swap(&self) -> bool {
        let is_right_if_swapped = |(position, replies): &(Position, Vec<Reply>)| {
            let rules = position.rules();
            let (column, row) = match &replies[0] {
                Reply::Move(cell) => {
                    <[usize; 2]>::from(rules.place_from_top(*cell)).map(|at| at as i64).into()
                }
                Reply::Forfeit(BotFault { kind: BotFaultKind::Illegal(column, row), .. }) => {
                    (*column, *row)
                }
                _ => return false,
            };
            rules
                .cell_from_top(row, column)
                .is_some_and(|cell| position.check(cell).is_ok() && keeps_value(position, cell))
        };
        self.answers.values().all(is_right_if_swapped)
    }
}

/// Whether a move keeps the win or the draw that the position is worth.
pub fn keeps_value(position: &Position, cell: Cell) -> bool {
    let cancel = Cancel::default();
    let mut oracle = Oracle::new(position, &cancel);
    let left = oracle.value_of_move(cell, 0);
    left.is_win() || oracle.value(0).same_result(left)
}
