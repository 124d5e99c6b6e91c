//! What a position or a move is worth to the side that is to move.

use std::cmp::Ordering;
use std::fmt;

use crate::game::{Cell, Mark, Outcome};

/// An estimate is a score for the side to move. Beyond this bound it is a win or a loss that a search
/// has seen, though not proven.
pub const DECISIVE: i32 = 20_000;
/// A score of this size multiplies the odds of winning by e.
pub const SCALE: i32 = 200;

/// Moves with their estimated scores, best first.
pub type Rated = Vec<(Cell, i32)>;

/// The share of the point that a score stands for.
pub fn chance(score: i32) -> f64 {
    1.0 / (1.0 + (-f64::from(score) / f64::from(SCALE)).exp())
}

/// A win or a loss counts its plies: the marks still to be placed, by both sides, when the winner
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
    /// What a finished game is worth to `mark`.
    pub fn of_outcome(outcome: Outcome, mark: Mark) -> Self {
        match outcome.winner() {
            None => Self::Draw,
            Some(winner) if winner == mark => Self::Win(0),
            Some(_) => Self::Loss(0),
        }
    }

    /// From the value of a position to the value of the move that led there.
    pub const fn for_last_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Loss(plies) => Self::Win(plies + 1),
            Self::Draw | Self::Unknown => self,
        }
    }

    pub fn known(self) -> Option<Self> {
        (self != Self::Unknown).then_some(self)
    }

    pub const fn is_win(self) -> bool {
        matches!(self, Self::Win(_))
    }

    pub const fn is_loss(self) -> bool {
        matches!(self, Self::Loss(_))
    }

    pub const fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw | Self::Unknown => None,
        }
    }

    /// How many of the plies are the mover's own, which is how a person counts.
    pub fn own_moves(self) -> Option<u16> {
        self.plies().map(|plies| plies.div_ceil(2))
    }

    /// The spelling in data.
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// For where there is no room for words: `W3`, `=`, `L2` or `?`.
    pub fn brief(self) -> String {
        match self {
            Self::Win(plies) => format!("W{plies}"),
            Self::Draw => "=".into(),
            Self::Loss(plies) => format!("L{plies}"),
            Self::Unknown => "?".into(),
        }
    }

    /// Whether both lead to the same result, however long they take.
    pub fn same_result(self, other: Self) -> bool {
        self.rank().0 == other.rank().0
    }

    /// `Unknown` stands above `Draw`, so that the best of the two claims no more than is proven.
    const fn rank(self) -> (u8, i32) {
        match self {
            Self::Loss(plies) => (0, plies as i32),
            Self::Draw => (1, 0),
            Self::Unknown => (2, 0),
            Self::Win(plies) => (3, -(plies as i32)),
        }
    }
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
        f.write_str(self.word())?;
        self.plies().map_or(Ok(()), |plies| write!(f, " in {plies}"))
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
