//! How fast the computer plays, and for how many games.

use std::time::Duration;

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Speed {
    Slow,
    Normal,
    Fast,
    Max,
}

impl Speed {
    pub fn faster(self) -> Self {
        *Self::VARIANTS.get(self as usize + 1).unwrap_or(&self)
    }

    pub const fn slower(self) -> Self {
        Self::VARIANTS[(self as usize).saturating_sub(1)]
    }

    /// Before a computer's move, so that it is noticed.
    pub const fn pause(self) -> Duration {
        Duration::from_millis([1000, 400, 120, 0][self as usize])
    }

    /// On a result, before the next game starts unasked.
    pub const fn hold(self) -> Duration {
        Duration::from_millis([2500, 1200, 500, 0][self as usize])
    }
}

/// How many more games autoplay finishes before it asks, the one on the board included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Run {
    Games(u64),
    Endless,
}

impl Run {
    /// It asks after this game.
    pub const ONE: Self = Self::Games(1);

    pub const fn left(self) -> u64 {
        match self {
            Self::Games(left) => left,
            Self::Endless => u64::MAX,
        }
    }

    pub const fn count(&mut self, games: u64) {
        if let Self::Games(left) = self {
            *left = left.saturating_sub(games);
        }
    }
}
