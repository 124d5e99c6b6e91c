//! A puzzle: a position with a proven goal, and the judging of a move in it.

mod course;
mod finder;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use serde::Serialize;

use super::Perspective;
use super::reason::{Kind, Reason};
use super::rule_of_thumb::Advice;
use super::wording::number;
use crate::engine::{Cancel, Computer, DEEP_PROOF, Level, Oracle, SHORT_PROOF, Value, line_from};
use crate::game::{Cell, Cells, Labels, Position, Rules, Spot};

pub use course::{Attempt, Course, Source};
pub use finder::puzzle_set;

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
    /// In a lesson or its test. Only the `solutions` are right, and all but a win ends with one move.
    pub is_drill: bool,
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

    /// There must be a solution.
    pub(super) fn drill(position: Position, value: Value, solutions: Cells) -> Self {
        let answer = solutions.iter().take(1).collect();
        Self { position, value, solutions, fastest: solutions, answer, is_drill: true }
    }

    /// This one as a drill, in which a win must be a fastest one.
    pub(super) const fn into_drill(mut self) -> Self {
        (self.solutions, self.is_drill) = (self.fastest, true);
        self
    }

    pub(super) fn proven(position: &Position, cancel: &Cancel) -> Option<Self> {
        let mut oracle = Oracle::new(position, cancel);
        let wins = oracle.wins();
        let Some(&(first, value)) = wins.iter().max_by_key(|&&(_, value)| value) else {
            let solutions = position
                .legal_moves()
                .filter(|cell| oracle.is_exact() && oracle.keeps(cell, Value::Draw));
            let answer = vec![solutions.iter().next()?];
            let (position, value) = (*position, Value::Draw);
            return Some(Self {
                position,
                value,
                solutions,
                fastest: solutions,
                answer,
                is_drill: false,
            });
        };
        let answer = line_from(position, first, cancel);
        let fastest = wins.iter().filter(|win| win.1 == value).map(|win| win.0).collect();
        let solutions = wins.into_iter().map(|(cell, _)| cell).collect();
        Some(Self { position: *position, value, solutions, fastest, answer, is_drill: false })
    }

    fn has_wrong_answer(&self) -> bool {
        self.solutions != self.position.legal_moves()
    }

    pub const fn goal(&self) -> Goal {
        if self.value.is_win() { Goal::Win } else { Goal::Draw }
    }

    /// `win in two moves` or `save the game`.
    pub fn aim(&self) -> String {
        match self.value.own_moves() {
            None => "save the game".into(),
            Some(1) => "win in one move".into(),
            Some(moves) => format!("win in {} moves", number(moves.into())),
        }
    }

    /// The moves that do as the task says, and then the slower wins.
    pub fn answer_in_words(&self, labels: Labels) -> String {
        let (fastest, slower) = (labels.list(self.fastest, " or "), self.solutions - self.fastest);
        match slower.len() {
            0 => fastest,
            1..=4 => format!("{fastest} (slower: {})", labels.list(slower, ", ")),
            count => format!("{fastest} ({count} other cells win more slowly)"),
        }
    }

    /// The rule that solves it, if one does.
    pub fn advice(&self) -> Option<Advice> {
        Advice::among(&self.position, self.solutions)
    }

    /// To the solver: why these moves solve it, which are both sides' from the start.
    pub fn explain(&self, moves: &[Cell], labels: Labels) -> String {
        let (position, other) = (&self.position, self.position.turn().other());
        let voice = Perspective::to(position.turn(), labels);
        let story =
            |line: &[Cell]| Reason::forced(position, line.to_vec(), Kind::Missed).story(&voice);
        let first = labels.phrase(moves[0]);
        match (self.goal(), self.advice()) {
            (_, Some(advice)) if advice.cells.contains(moves[0]) => advice.words(labels),
            (Goal::Win, _) if moves.len() <= self.answer.len() => format!("Here {}.", story(moves)),
            (Goal::Win, _) => {
                format!("That wins, but there is a faster way: {}.", story(&self.answer))
            }
            (Goal::Draw, Some(advice)) => format!("That is safe too. {}", advice.words(labels)),
            _ if position.rules().misere() => {
                format!("After {first}, {other} cannot force a line on you.")
            }
            _ if position.completing(other).contains(moves[0]) => {
                format!("Taking {first} blocks {other}'s line.")
            }
            _ if !position.forks(other).is_empty() => {
                format!(
                    "Taking {first} keeps {other} from a fork at {}.",
                    labels.any_of(position.forks(other))
                )
            }
            _ => format!("After {first}, {other} can no longer force a win."),
        }
    }

    pub fn judge(&self, cell: Cell, cancel: &Cancel) -> Judgement {
        let (next, is_listed) = (self.position.after(cell), self.solutions.contains(cell));
        if self.is_drill && is_listed && !self.value.is_win() {
            return Judgement::Solved { reply: None };
        }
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
        if !is_listed && (self.is_drill || !left.same_result(self.value)) {
            let refutation =
                (left.is_loss() && !line.is_empty()).then(|| Reason::refuted(&next, line));
            return Judgement::Wrong { reply, left, refutation };
        }
        let after_reply =
            reply.map(|reply| next.after(reply)).filter(|position| position.outcome().is_none());
        let rest = after_reply.and_then(|position| Self::proven(&position, cancel));
        let rest = rest.map(|rest| if self.is_drill { rest.into_drill() } else { rest });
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
pub(super) struct CanonicalPosition(Rules, [Vec<Cell>; 3]);

impl CanonicalPosition {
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
