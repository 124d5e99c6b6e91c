//! The two sides, a pair of values indexed by side, and how a game ends.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    X,

    O,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// The spelling in options and data.
    pub const fn word(self) -> &'static str {
        ["x", "o"][self as usize]
    }
}

/// One value for X and one for O.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySide<T>([T; 2]);

impl<T> BySide<T> {
    pub const fn new(x: T, o: T) -> Self {
        Self([x, o])
    }

    pub fn from_fn(value: impl FnMut(Mark) -> T) -> Self {
        Self(Mark::BOTH.map(value))
    }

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

    pub const fn winner(self) -> Option<Mark> {
        match self {
            Self::XWins => Some(Mark::X),
            Self::OWins => Some(Mark::O),
            Self::Draw => None,
        }
    }

    /// The spelling in data.
    pub fn word(self) -> &'static str {
        self.winner().map_or("draw", Mark::word)
    }
}
