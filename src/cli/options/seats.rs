//! The options of the commands in which people play.

use super::{BoardArgs, BotArgs, OptionalHistory, PlayerArg};
use crate::dice::fresh_seed;
use crate::game::{BySide, Rules};
use crate::play::{First, Setup};
use crate::players::Player;

#[derive(clap::Args)]
pub struct SeatArgs {
    /// Who plays X: human, random, easy, medium, hard, expert, bot:COMMAND
    #[arg(long, value_name = "PLAYER", value_parser = PlayerArg::anyone)]
    pub x: Option<PlayerArg>,
    /// Who plays O; both are human by default
    #[arg(long, value_name = "PLAYER", value_parser = PlayerArg::anyone)]
    pub o: Option<PlayerArg>,
    #[command(flatten)]
    bots: BotArgs,
    /// The seed of the dice [default: a fresh one, which is shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    pub history: OptionalHistory,
}

impl SeatArgs {
    pub fn setup(&self, first: First, base: Rules) -> anyhow::Result<Setup> {
        let player = |name: &Option<PlayerArg>| {
            name.as_ref().map_or(Ok(Player::Human), |name| self.bots.player(name))
        };
        let (rules, players) =
            (self.board.rules(base)?, BySide::new(player(&self.x)?, player(&self.o)?));
        Ok(Setup { first, ..Setup::new(rules, players, self.seed.unwrap_or_else(fresh_seed)) })
    }
}
