//! The players that a side can be given to.

use std::fmt;

use super::bot::{Bot, PREFIX};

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

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    Human,
    Computer(Level),
    Bot(Bot),
}

impl Player {
    /// All but bots.
    pub fn built_in() -> impl Iterator<Item = Self> {
        [Self::Human].into_iter().chain(Level::ALL.map(Self::Computer))
    }

    /// From the spelling in options and data. A bot that is only named cannot be started.
    pub fn named(name: &str) -> Option<Self> {
        let level = Level::ALL.into_iter().find(|level| level.word().eq_ignore_ascii_case(name));
        let built_in = || {
            level.map(Self::Computer).or(name.eq_ignore_ascii_case("human").then_some(Self::Human))
        };
        Self::bot_command(name).map(|command| Self::Bot(Bot::named(command))).or_else(built_in)
    }

    pub fn bot_command(name: &str) -> Option<&str> {
        let (prefix, command) = name.split_at_checked(PREFIX.len())?;
        prefix.eq_ignore_ascii_case(PREFIX).then_some(command)
    }

    pub const fn level(&self) -> Option<Level> {
        match self {
            Self::Computer(level) => Some(*level),
            Self::Human | Self::Bot(_) => None,
        }
    }

    pub const fn is_bot(&self) -> bool {
        matches!(self, Self::Bot(_))
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Human => f.pad("human"),
            Self::Computer(level) => f.pad(level.word()),
            Self::Bot(bot) => bot.fmt(f),
        }
    }
}
