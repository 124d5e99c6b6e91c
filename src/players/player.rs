//! The players that a side can be given to.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Random,
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn stronger(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// The spelling in options and data.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    Human,
    Computer(Level),
}

impl Player {
    pub const ALL: [Self; 1 + Level::ALL.len()] = {
        let (mut all, mut index) = ([Self::Human; _], 0);
        while index < Level::ALL.len() {
            all[index + 1] = Self::Computer(Level::ALL[index]);
            index += 1;
        }
        all
    };

    pub const fn level(self) -> Option<Level> {
        match self {
            Self::Human => None,
            Self::Computer(level) => Some(level),
        }
    }

    /// The spelling in options and data.
    pub fn word(self) -> &'static str {
        self.level().map_or("human", Level::word)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.word())
    }
}
