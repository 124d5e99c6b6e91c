//! The player that is being checked, with all that it has answered, and what makes an answer right.
//!
//! These words are used here:
//!
//! - A move is *right* if it keeps the win or the draw that the position is worth. A *mistake* is
//!   any other reply.
//! - A *seat* is what is asked for the moves of one player, whether that is a level or a bot.
//! - A *level* is one of the built-in computer players, from `random` to `expert`.
//! - A *fault* is the way in which a bot failed to give a legal move, such as crashing or being
//!   late. It *forfeits* the game by that.
//! - A *packed* position is one whose marks are held in a single number.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::dice::Dice;
use crate::engine::{Cancel, Computer, Level, Oracle};
use crate::game::{Cell, Cells, Game, Position, Rules};
use crate::players::{BotFault, BotFaultKind, Coordinates, Player, Reply, Seat};

/// The player that is being checked.
pub struct Examinee<'a> {
    seat: Box<dyn Seat>,
    /// The player's level, if every move that it might choose is tried, as happens on a tiny board. The
    /// `computer` lists those moves, and the seat is not asked.
    exhaustive_level: Option<Level>,
    computer: Computer,
    seed: u64,
    /// How many questions the seat has been asked. Each gets the dice of its number.
    question_count: u64,
    /// What the player has answered so far, by packed position.
    known_answers: FxHashMap<u32, KnownAnswer>,
    /// This is called before each question to the seat.
    on_ask: &'a dyn Fn(),
}

/// The player's replies in one position, and how long it took to give them.
#[derive(Clone)]
pub struct TimedAnswer {
    pub replies: Vec<Reply>,
    pub time: Duration,
}

struct KnownAnswer {
    position: Position,
    /// Each different reply that the player has given in the position, and the time of its first.
    answer: TimedAnswer,
}

impl<'a> Examinee<'a> {
    pub fn new(player: &Player, rules: Rules, seed: u64, on_ask: &'a dyn Fn()) -> Self {
        let exhaustive_level = if rules.is_tiny() { player.level() } else { None };
        Self {
            seat: player.seat(rules),
            exhaustive_level,
            computer: Computer::default(),
            seed,
            question_count: 0,
            known_answers: FxHashMap::default(),
            on_ask,
        }
    }

    /// Returns whether [`Self::ask`] gives every move that the player could ever make, and not just one.
    pub const fn gives_all_its_choices(&self) -> bool {
        self.exhaustive_level.is_some()
    }

    pub fn keep_running_after_illegal_moves(&mut self) {
        self.seat.keep_running_after_illegal_moves();
    }

    /// Asks the player for its move, even if it has been asked about this position before.
    pub fn ask(&mut self, game: &Game) -> TimedAnswer {
        let started = Instant::now();
        let replies = match self.exhaustive_level {
            Some(level) => self.all_choices(level, game.position()),
            None => vec![self.ask_seat(game)],
        };
        let answer = TimedAnswer { replies, time: started.elapsed() };
        self.remember(game.position(), &answer);
        answer
    }

    /// Returns all that the player has replied in this position, if it has been asked about it.
    pub fn recall(&self, game: &Game) -> Option<TimedAnswer> {
        let known = self.known_answers.get(&game.position().pack())?;
        Some(known.answer.clone())
    }

    /// Returns all that the player has replied in this position. It is asked only if that is nothing yet.
    pub fn recall_or_ask(&mut self, game: &Game) -> TimedAnswer {
        self.recall(game).unwrap_or_else(|| self.ask(game))
    }

    /// Returns in how many different positions the player has been asked.
    pub fn positions_asked(&self) -> u64 {
        self.known_answers.len() as u64
    }

    /// Returns whether every reply so far would have been right with its row and its column exchanged.
    pub fn seems_to_swap_rows_and_columns(&self) -> bool {
        self.known_answers.values().all(|known| {
            known.answer.replies.iter().all(|reply| is_right_if_swapped(&known.position, reply))
        })
    }

    fn all_choices(&mut self, level: Level, position: &Position) -> Vec<Reply> {
        let choices = self.computer.best_moves(level, position, &Cancel::default());
        choices.iter().map(Reply::Move).collect()
    }

    fn ask_seat(&mut self, game: &Game) -> Reply {
        (self.on_ask)();
        self.question_count += 1;
        let roll = Dice::new(self.seed, self.question_count).roll();
        self.seat.reply(game, roll, &Cancel::default())
    }

    fn remember(&mut self, position: &Position, answer: &TimedAnswer) {
        let known = self
            .known_answers
            .entry(position.pack())
            .or_insert_with(|| KnownAnswer { position: *position, answer: answer.clone() });
        for reply in &answer.replies {
            if !known.answer.replies.contains(reply) {
                known.answer.replies.push(reply.clone());
            }
        }
    }
}

/// Returns whether a fault can cost a whole time limit each time that it happens, so that the bot is
/// better not asked again.
pub fn is_slow_fault(fault: &BotFault) -> bool {
    fault.is_at_start || fault.kind == BotFaultKind::Late
}

/// Returns the coordinates that a reply names, whether or not that move is legal.
pub fn named_coordinates(rules: Rules, reply: &Reply) -> Option<Coordinates> {
    match reply {
        Reply::Move(cell) => Some(Coordinates::of_cell(rules, *cell)),
        Reply::Forfeit(BotFault { kind: BotFaultKind::Illegal(named), .. }) => Some(*named),
        Reply::Forfeit(_) | Reply::Leave => None,
    }
}

/// Returns whether a reply is a move that keeps the win or the draw that the position is worth.
pub fn is_right_reply(position: &Position, reply: &Reply) -> bool {
    match reply {
        Reply::Move(cell) => is_right_move(position, *cell),
        Reply::Forfeit(_) | Reply::Leave => false,
    }
}

/// Returns the legal moves that keep the win or the draw that the position is worth.
pub fn right_moves(position: &Position) -> Cells {
    position.legal_moves().filter(|cell| is_right_move(position, cell))
}

fn is_right_move(position: &Position, cell: Cell) -> bool {
    let cancel = Cancel::default();
    let mut oracle = Oracle::new(position, &cancel);
    // The solver answers on every board that can be checked, so the prover gets a budget of 0
    // nodes.
    let value_after_move = oracle.value_of_move(cell, 0);
    // No move is better than a win, so the position itself need not be solved then.
    value_after_move.is_win() || oracle.value(0).has_same_result(value_after_move)
}

fn is_right_if_swapped(position: &Position, reply: &Reply) -> bool {
    let Some(named) = named_coordinates(position.rules(), reply) else {
        return false;
    };
    let Some(cell) = named.swapped().to_cell(position.rules()) else {
        return false;
    };
    let is_legal = position.check_move(cell).is_ok();
    is_legal && is_right_move(position, cell)
}
