//! Players as the command line names them. This is the only place that permits a bot to run.

use std::time::Duration;

use anyhow::Context;
use itertools::Itertools;

use crate::cli::console::notice;
use crate::players::Player;
use crate::players::bot::Bot;
use crate::text::printable;

/// A player's name, checked but not yet acted on.
#[derive(Clone)]
pub struct Name(String);

impl Name {
    pub fn anyone(text: &str) -> Result<Self, String> {
        Self::among(text, Player::built_in())
    }

    pub fn computer(text: &str) -> Result<Self, String> {
        Self::among(text, Player::built_in().filter(|player| player.level().is_some()))
    }

    fn among(text: &str, players: impl Iterator<Item = Player>) -> Result<Self, String> {
        let players = Vec::from_iter(players);
        if Player::named(text).is_some_and(|player| player.is_bot() || players.contains(&player)) {
            return Ok(Self(text.into()));
        }
        Err(format!("a player is {} or bot:COMMAND", players.iter().join(", ")))
    }
}

#[derive(clap::Args)]
pub struct BotArgs {
    /// A bot's time for one move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    move_time: u32,
}

impl BotArgs {
    pub fn player(&self, Name(name): &Name) -> anyhow::Result<Player> {
        match Player::bot_command(name) {
            Some(command) => Bot::permit(command, Duration::from_millis(self.move_time.into()))
                .map(Player::Bot)
                .with_context(|| format!("cannot start {}", printable(name))),
            None => Player::named(name).context("there is no such player"),
        }
    }
}

/// Tells of a run's forfeits on standard error, until more would only be noise.
#[derive(Default)]
pub struct Forfeits(usize);

impl Forfeits {
    const MOST_TOLD: usize = 10;

    pub fn tell(&mut self, game: u64, player: &Player, cause: &str) {
        self.0 += 1;
        if self.0 <= Self::MOST_TOLD {
            notice(format_args!("Game {game}: {player} forfeited: {cause}"));
        } else if self.0 == Self::MOST_TOLD + 1 {
            notice("There are more forfeits, which are counted but not told.");
        }
    }
}
