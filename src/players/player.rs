//! The players that a side can be given to.

use std::fmt;

use strum::VariantArray;

use super::bot::{Bot, PREFIX};
use super::seat::Seat;
use crate::engine::{Computer, Level};
use crate::game::{BySide, Mark, Rules};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    Human,
    Computer(Level),
    Bot(Bot),
    /// A person on another machine.
    Remote,
}

impl Player {
    /// Those that can be chosen for a side, apart from bots.
    pub fn built_in() -> impl Iterator<Item = Self> {
        [Self::Human].into_iter().chain(Level::VARIANTS.iter().copied().map(Self::Computer))
    }

    /// From the spelling in options and data. A bot that is only named cannot be started.
    pub fn named(name: &str) -> Option<Self> {
        let built_in = || {
            Self::built_in()
                .chain([Self::Remote])
                .find(|player| player.word().eq_ignore_ascii_case(name))
        };
        Self::bot_command(name).map(|command| Self::Bot(Bot::named(command))).or_else(built_in)
    }

    pub fn bot_command(name: &str) -> Option<&str> {
        let (prefix, command) = name.split_at_checked(PREFIX.len())?;
        prefix.eq_ignore_ascii_case(PREFIX).then_some(command)
    }

    const fn word(&self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(level) => level.into_str(),
            Self::Bot(_) => PREFIX,
            Self::Remote => "remote",
        }
    }

    /// The seat that plays for this player without help: `random` stands in for a person.
    pub fn seat(&self, rules: Rules) -> Box<dyn Seat> {
        match self {
            Self::Human | Self::Remote => Box::new((Level::Random, Computer::default())),
            Self::Computer(level) => Box::new((*level, Computer::default())),
            Self::Bot(bot) => bot.seat(rules),
        }
    }

    pub const fn level(&self) -> Option<Level> {
        match self {
            Self::Computer(level) => Some(*level),
            Self::Human | Self::Bot(_) | Self::Remote => None,
        }
    }

    /// Whether a player from a saved game can be offered again. A bot is only a name there.
    pub const fn is_built_in(&self) -> bool {
        matches!(self, Self::Human | Self::Computer(_))
    }

    pub const fn is_bot(&self) -> bool {
        matches!(self, Self::Bot(_))
    }
}

impl BySide<Player> {
    /// The side of the person at this keyboard, if only one sits there.
    pub fn own_side(&self) -> Option<Mark> {
        let is_here = |mark: Mark| self[mark] == Player::Human;
        Mark::BOTH.into_iter().find(|&mark| is_here(mark) && !is_here(mark.other()))
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bot(bot) => bot.fmt(f),
            _ => f.pad(self.word()),
        }
    }
}
