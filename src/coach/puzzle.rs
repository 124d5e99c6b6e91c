//! A puzzle: a position with a proven goal, and the judging of a move in it.

use itertools::Itertools;
use serde::Serialize;

use super::Voice;
use super::reason::{Kind, Reason};
use crate::engine::{Cancel, Computer, DEEP_PROOF, Level, Oracle, SHORT_PROOF, Value, line_from};
use crate::game::{Cell, Cells, Position, Rules, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    Win,
    Draw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub position: Position,
    /// A win with its plies, or a draw.
    pub value: Value,
    /// Every move that is known to reach the goal. Some move does not.
    pub solutions: Cells,
    /// Those that win as soon as the task says. For a draw, all of them.
    pub fastest: Cells,
    /// A fastest win to the end of the game, or one move that draws.
    pub answer: Vec<Cell>,
}

/// What a move in a puzzle leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// After the computer's reply there is more to find.
    Right { reply: Cell, rest: Puzzle },
    /// The game is won or drawn, or after the reply no move could spoil the draw.
    Solved { reply: Option<Cell> },
    /// With what the move is worth, and the other side's forced win if there is one.
    Wrong { reply: Option<Cell>, left: Value, refutation: Option<Reason> },
}

impl Puzzle {
    /// If the position has a proven win or draw, and a wrong answer.
    pub fn new(position: &Position, cancel: &Cancel) -> Option<Self> {
        Self::proven(position, cancel).filter(Self::has_wrong_answer)
    }

    fn proven(position: &Position, cancel: &Cancel) -> Option<Self> {
        let mut oracle = Oracle::new(position, cancel);
        let wins = oracle.wins();
        let Some(&(first, value)) = wins.iter().max_by_key(|&&(_, value)| value) else {
            let solutions = position
                .legal_moves()
                .filter(|cell| oracle.is_exact() && oracle.keeps(cell, Value::Draw));
            let answer = vec![solutions.iter().next()?];
            let (position, value) = (*position, Value::Draw);
            return Some(Self { position, value, solutions, fastest: solutions, answer });
        };
        let answer = line_from(position, first, cancel);
        let fastest = wins.iter().filter(|win| win.1 == value).map(|win| win.0).collect();
        let solutions = wins.into_iter().map(|(cell, _)| cell).collect();
        Some(Self { position: *position, value, solutions, fastest, answer })
    }

    fn has_wrong_answer(&self) -> bool {
        self.solutions != self.position.legal_moves()
    }

    pub const fn goal(&self) -> Goal {
        if self.value.is_win() { Goal::Win } else { Goal::Draw }
    }

    /// `win in 3` or `save the game`.
    pub fn aim(&self) -> String {
        if self.value == Value::Draw { "save the game".into() } else { self.value.to_string() }
    }

    /// The moves that do as the task says, and then the slower wins.
    pub fn answer_in_words(&self) -> String {
        let (labels, slower) = (self.position.rules().labels(), self.solutions - self.fastest);
        let fastest = labels.list(self.fastest, " or ");
        match slower.len() {
            0 => fastest,
            1..=4 => format!("{fastest} (slower: {})", labels.list(slower, ", ")),
            count => format!("{fastest} ({count} other cells win more slowly)"),
        }
    }

    /// Why it is solved by these moves, which are both sides' from the start.
    pub fn explain(&self, moves: &[Cell]) -> String {
        let (position, other) = (&self.position, self.position.turn().other());
        let labels = position.rules().labels();
        let story = |line: &[Cell]| {
            Reason::forced(position, line.to_vec(), Kind::Missed)
                .story(&Voice::new(position.rules()))
        };
        let first = labels.phrase(moves[0]);
        match self.goal() {
            Goal::Win if moves.len() <= self.answer.len() => format!("{}.", story(moves)),
            Goal::Win => format!("That wins, but there is a faster way: {}.", story(&self.answer)),
            Goal::Draw if position.rules().misere() => {
                format!("After {first}, {other} cannot force a line on you.")
            }
            Goal::Draw if position.completing(other).contains(moves[0]) => {
                format!("Taking {first} blocks {other}'s line.")
            }
            Goal::Draw if !position.forks(other).is_empty() => {
                format!(
                    "Taking {first} keeps {other} from a fork at {}.",
                    Voice::new(position.rules()).any_of(position.forks(other))
                )
            }
            Goal::Draw => format!("After {first}, {other} can no longer force a win."),
        }
    }

    pub fn judge(&self, cell: Cell, cancel: &Cancel) -> Judgement {
        let next = self.position.after(cell);
        if let Some(outcome) = next.outcome() {
            let left = Value::of_outcome(outcome, next.turn()).for_last_move();
            let wrong = Judgement::Wrong { reply: None, left, refutation: None };
            return if left.same_result(self.value) {
                Judgement::Solved { reply: None }
            } else {
                wrong
            };
        }
        let mut oracle = Oracle::new(&next, cancel);
        let left = oracle.value(DEEP_PROOF).for_last_move();
        let line = if left == Value::Unknown { Vec::new() } else { oracle.forced_line(DEEP_PROOF) };
        let best_reply = || Computer::default().choices(Level::Expert, &next, cancel).iter().next();
        let reply = line.first().copied().or_else(best_reply);
        if !left.same_result(self.value) && !self.solutions.contains(cell) {
            let refutation = (left.is_loss() && !line.is_empty())
                .then(|| Reason::forced(&next, line, Kind::Allowed));
            return Judgement::Wrong { reply, left, refutation };
        }
        let after_reply =
            reply.map(|reply| next.after(reply)).filter(|position| position.outcome().is_none());
        let rest = after_reply.and_then(|position| Self::proven(&position, cancel));
        match (reply, rest) {
            (Some(reply), Some(rest)) if rest.value.is_win() || rest.has_wrong_answer() => {
                Judgement::Right { reply, rest }
            }
            _ => Judgement::Solved { reply },
        }
    }
}

/// Whether a move let a proven win or draw go. It is cheap enough to ask of every move in a game.
pub(super) fn is_a_miss(position: &Position, cell: Cell, cancel: &Cancel) -> bool {
    let mut oracle = Oracle::new(position, cancel);
    let had = oracle.value(SHORT_PROOF);
    (had.is_win() || had == Value::Draw)
        && !oracle.value_of_move(cell, 4 * SHORT_PROOF).same_result(had)
}

/// The same for positions that differ only by a symmetry, or by which side is which.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likeness(Rules, [Vec<Cell>; 3]);

impl Likeness {
    pub fn of(position: &Position) -> Self {
        let rules = position.rules();
        let target =
            Cells::from_iter(position.target().map(|board| Spot { board, place: 4 }.cell()));
        let parts =
            [position.marks(position.turn()), position.marks(position.turn().other()), target];
        let images = (0..8).map(|turn| {
            parts.map(|cells| cells.iter().map(|cell| rules.turned(cell, turn)).sorted().collect())
        });
        Self(rules, images.min().unwrap_or_default())
    }
}
