//! Defines the two sides, a pair of values that is indexed by side, and the results of a game.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A mark names one of the two sides, and is also what that side puts on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    X,
    O,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// Returns the opponent of this side.
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// Returns the mark as options and data files spell it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::O => "o",
        }
    }
}

/// Holds one value for X and one for O. Index it with a [`Mark`], as in `scores[Mark::X]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySide<T>([T; 2]);

impl<T> BySide<T> {
    pub const fn new(x: T, o: T) -> Self {
        Self([x, o])
    }

    /// Builds the pair by calling `value_for` with X and then with O.
    pub fn from_fn(value_for: impl FnMut(Mark) -> T) -> Self {
        Self(Mark::BOTH.map(value_for))
    }

    /// Yields X's value and then O's.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }
}

impl<T> Index<Mark> for BySide<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        &self.0[mark as usize]
    }
}

impl<T> IndexMut<Mark> for BySide<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        &mut self.0[mark as usize]
    }
}

/// An outcome is the result of a finished game. [`Ending`](super::Ending) adds how it came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Outcome {
    #[serde(rename = "x")]
    #[strum(to_string = "X wins")]
    XWins,
    #[serde(rename = "o")]
    #[strum(to_string = "O wins")]
    OWins,
    #[serde(rename = "draw")]
    #[strum(to_string = "draw")]
    Draw,
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::XWins, Self::OWins, Self::Draw];

    pub const fn win_for(mark: Mark) -> Self {
        match mark {
            Mark::X => Self::XWins,
            Mark::O => Self::OWins,
        }
    }

    /// Returns the side that won, or `None` for a draw.
    pub const fn winner(self) -> Option<Mark> {
        match self {
            Self::XWins => Some(Mark::X),
            Self::OWins => Some(Mark::O),
            Self::Draw => None,
        }
    }

    /// Returns the outcome as data files spell it: `x`, `o` or `draw`.
    pub fn as_str(self) -> &'static str {
        match self.winner() {
            Some(winner) => winner.as_str(),
            None => "draw",
        }
    }
}
