//! These types say what a position or a move is worth to the side to move. A [`Value`] is proven,
//! and a score is an estimate.
//!
//! A *ply* is one move by one side. The *mover* is the side whose turn it is.

use std::cmp::{Ordering, Reverse};
use std::{fmt, mem};

use crate::game::{Cell, Mark, Outcome};

/// A score above this is a win that a search has seen but not proven, and a score below its
/// negative is such a loss.
pub const DECISIVE_SCORE: i32 = 20_000;

/// Adding this many points to a score multiplies the odds of winning by e.
pub const SCORE_SCALE: i32 = 200;

/// A scored move is a move with its estimated score for the side that makes it. A score of 0 is an
/// even game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredMove {
    pub cell: Cell,
    pub score: i32,
}

/// Returns the chance of winning, from 0 to 1, that a score stands for. A draw counts as half a
/// win.
pub fn win_chance(score: i32) -> f64 {
    let odds_against = (-f64::from(score) / f64::from(SCORE_SCALE)).exp();
    1.0 / (1.0 + odds_against)
}

/// A value is the proven result of a position or a move, for the side to move. Better values
/// compare as greater.
///
/// A win or a loss holds its plies: the marks still to be placed, by both sides, when the winner
/// hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Value {
    Win(u16),
    Draw,
    Loss(u16),
    /// Nothing is proven.
    Unknown,
}

impl Value {
    /// Returns what a finished game is worth to `mark`.
    pub fn of_outcome(outcome: Outcome, mark: Mark) -> Self {
        match outcome.winner() {
            None => Self::Draw,
            Some(winner) if winner == mark => Self::Win(0),
            Some(_) => Self::Loss(0),
        }
    }

    /// Turns the value of a position into the value of the move that led to it, for the side that
    /// made that move.
    pub const fn for_last_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Loss(plies) => Self::Win(plies + 1),
            Self::Draw | Self::Unknown => self,
        }
    }

    /// Returns this value, or `None` if it is `Unknown`.
    pub fn known(self) -> Option<Self> {
        if self == Self::Unknown { None } else { Some(self) }
    }

    pub const fn is_win(self) -> bool {
        matches!(self, Self::Win(_))
    }

    pub const fn is_loss(self) -> bool {
        matches!(self, Self::Loss(_))
    }

    /// Returns the number of moves, by both sides, to the end of a win or a loss.
    pub const fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw | Self::Unknown => None,
        }
    }

    /// Returns how many of the plies are the mover's own, which is how a person counts moves.
    pub fn own_move_count(self) -> Option<u16> {
        self.plies().map(|plies| plies.div_ceil(2))
    }

    /// Returns the result as data spells it: `win`, `draw`, `loss` or `unknown`.
    pub fn data_name(self) -> &'static str {
        self.into()
    }

    /// Returns a short form for places with no room for words: `W3`, `=`, `L2` or `?`.
    pub fn short_label(self) -> String {
        match self {
            Self::Win(plies) => format!("W{plies}"),
            Self::Draw => "=".into(),
            Self::Loss(plies) => format!("L{plies}"),
            Self::Unknown => "?".into(),
        }
    }

    /// Returns whether both values lead to the same result, however long they take.
    pub fn has_same_result(self, other: Self) -> bool {
        mem::discriminant(&self) == mem::discriminant(&other)
    }

    const fn rank(self) -> ValueRank {
        match self {
            Self::Loss(plies) => ValueRank::Loss { plies },
            Self::Draw => ValueRank::Draw,
            Self::Unknown => ValueRank::Unknown,
            Self::Win(plies) => ValueRank::Win { plies: Reverse(plies) },
        }
    }
}

/// This is the order of values, from worst to best. A slower loss is better, and so is a faster
/// win.
///
/// `Unknown` stands above `Draw`, so that the better of the two claims no more than is proven.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ValueRank {
    Loss { plies: u16 },
    Draw,
    Unknown,
    Win { plies: Reverse<u16> },
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.plies() {
            Some(plies) => write!(f, "{} in {plies}", self.data_name()),
            None => f.write_str(self.data_name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Value::*;

    #[test]
    fn a_fast_win_is_best_and_a_fast_loss_is_worst() {
        assert!([Loss(2), Loss(4), Draw, Unknown, Win(3), Win(1)].is_sorted());
    }
}
