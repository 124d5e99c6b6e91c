//! The players that a side can be given to, and their names in options and saved games.

use std::{fmt, iter};

use strum::VariantArray;

use super::bot::{self, Bot};
use super::seat::{LevelSeat, Seat};
use crate::engine::Level;
use crate::game::{BySide, Mark, Rules};

/// Who makes the moves of one side.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    /// A person at this keyboard.
    Human,
    /// One of this program's own levels.
    Computer(Level),
    /// Another program.
    Bot(Bot),
    /// A person on another machine.
    Remote,
}

impl Player {
    /// Returns the players that can be chosen for a side, apart from bots: a person, and each level.
    pub fn built_in() -> impl Iterator<Item = Self> {
        let levels = Level::VARIANTS.iter().copied().map(Self::Computer);
        iter::once(Self::Human).chain(levels)
    }

    /// Returns the player that has this name in options and saved games, in either letter case. A bot
    /// that is made in this way cannot be started.
    pub fn from_name(name: &str) -> Option<Self> {
        if let Some(command) = Self::bot_command(name) {
            return Some(Self::Bot(Bot::named(command)));
        }
        let mut other_players = Self::built_in().chain([Self::Remote]);
        other_players.find(|player| player.keyword().eq_ignore_ascii_case(name))
    }

    /// Returns the command in a name of the form `bot:COMMAND`, or `None` for any other name.
    pub fn bot_command(name: &str) -> Option<&str> {
        let (prefix, command) = name.split_at_checked(bot::NAME_PREFIX.len())?;
        if prefix.eq_ignore_ascii_case(bot::NAME_PREFIX) { Some(command) } else { None }
    }

    /// Returns the word for this player in options and saved games. A bot's command follows its word.
    const fn keyword(&self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(level) => level.into_str(),
            Self::Bot(_) => bot::NAME_PREFIX,
            Self::Remote => "remote",
        }
    }

    /// Returns a seat that makes this player's moves without help. The level `random` stands in for a
    /// person.
    pub fn seat(&self, rules: Rules) -> Box<dyn Seat> {
        match self {
            Self::Human | Self::Remote => Box::new(LevelSeat::new(Level::Random)),
            Self::Computer(level) => Box::new(LevelSeat::new(*level)),
            Self::Bot(bot) => bot.seat(rules),
        }
    }

    pub const fn level(&self) -> Option<Level> {
        match self {
            Self::Computer(level) => Some(*level),
            Self::Human | Self::Bot(_) | Self::Remote => None,
        }
    }

    /// Returns whether this is a person at this keyboard or a level. Only such a player can be offered
    /// again from a saved game, where a bot is just a name.
    pub const fn is_built_in(&self) -> bool {
        matches!(self, Self::Human | Self::Computer(_))
    }

    pub const fn is_bot(&self) -> bool {
        matches!(self, Self::Bot(_))
    }
}

impl BySide<Player> {
    /// Returns the side of the person at this keyboard, if exactly one person sits there.
    pub fn own_side(&self) -> Option<Mark> {
        match (&self[Mark::X], &self[Mark::O]) {
            (Player::Human, Player::Human) => None,
            (Player::Human, _) => Some(Mark::X),
            (_, Player::Human) => Some(Mark::O),
            _ => None,
        }
    }
}

/// A player is displayed as its name in options and saved games.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bot(bot) => bot.fmt(f),
            Self::Human | Self::Computer(_) | Self::Remote => f.pad(self.keyword()),
        }
    }
}
