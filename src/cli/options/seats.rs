//! This module defines the options that the full-screen game and `classic` share: who takes each side,
//! the seed, the board and the history.
//!
//! A *setup* holds what a series of games is played with: the rules, the players, who starts and
//! the seed. The *history* is the file of saved games.

use super::{BoardArgs, BotArgs, OptionalHistoryArgs, PlayerArg};
use crate::dice::fresh_seed;
use crate::game::{BySide, Rules};
use crate::play::{Setup, StartRule};
use crate::players::Player;

#[derive(clap::Args)]
pub struct SeatArgs {
    /// Choose who plays X: human, one of the computer's levels (random, easy, medium, hard,
    /// expert), or bot:COMMAND for a program of your own
    #[arg(long, value_name = "PLAYER", value_parser = PlayerArg::parse_any)]
    pub x: Option<PlayerArg>,
    /// Choose who plays O, in the same way. A side that you do not choose is human
    #[arg(long, value_name = "PLAYER", value_parser = PlayerArg::parse_any)]
    pub o: Option<PlayerArg>,
    #[command(flatten)]
    bots: BotArgs,
    /// Set the seed, which is the number that decides the computer's random choices [default: a new
    /// seed, which is shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    pub history: OptionalHistoryArgs,
}

impl SeatArgs {
    /// Returns the setup that the options describe. The board options adjust `base_rules`.
    pub fn setup(&self, first: StartRule, base_rules: Rules) -> anyhow::Result<Setup> {
        let rules = self.board.rules_based_on(base_rules)?;
        let x_player = self.player_or_human(self.x.as_ref())?;
        let o_player = self.player_or_human(self.o.as_ref())?;
        let seed = self.seed.unwrap_or_else(fresh_seed);

        let mut setup = Setup::new(rules, BySide::new(x_player, o_player), seed);
        setup.first = first;
        Ok(setup)
    }

    fn player_or_human(&self, name: Option<&PlayerArg>) -> anyhow::Result<Player> {
        match name {
            Some(name) => self.bots.player(name),
            None => Ok(Player::Human),
        }
    }
}
