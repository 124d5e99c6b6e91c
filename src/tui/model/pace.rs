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
    pub const fn faster(self) -> Self {
        match self {
            Self::Slow => Self::Normal,
            Self::Normal => Self::Fast,
            Self::Fast | Self::Max => Self::Max,
        }
    }

    pub const fn slower(self) -> Self {
        match self {
            Self::Slow | Self::Normal => Self::Slow,
            Self::Fast => Self::Normal,
            Self::Max => Self::Fast,
        }
    }

    /// Returns how long a computer waits before it moves, so that its move is noticed.
    pub const fn delay_before_move(self) -> Duration {
        Duration::from_millis(match self {
            Self::Slow => 1000,
            Self::Normal => 400,
            Self::Fast => 120,
            Self::Max => 0,
        })
    }

    /// Returns how long a result stays on the board before autoplay starts the next game.
    pub const fn delay_on_result(self) -> Duration {
        Duration::from_millis(match self {
            Self::Slow => 2500,
            Self::Normal => 1200,
            Self::Fast => 500,
            Self::Max => 0,
        })
    }
}

/// How many more games autoplay finishes before it asks whether to go on. The game on the board counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AutoplayRun {
    Games(u64),
    Endless,
}

impl AutoplayRun {
    /// A run that ends with the game on the board.
    pub const ONE: Self = Self::Games(1);

    pub const fn games_left(self) -> u64 {
        match self {
            Self::Games(left) => left,
            Self::Endless => u64::MAX,
        }
    }

    /// Returns what is left of the run once so many more games are finished.
    pub const fn after(self, finished: u64) -> Self {
        match self {
            Self::Games(left) => Self::Games(left.saturating_sub(finished)),
            Self::Endless => Self::Endless,
        }
    }
}
