//! This module defines the options that say how each game begins: who starts, and with which moves.
//!
//! An *opening* is made of *given moves*: first moves that were set before play began, so that
//! neither player chose them.

use anyhow::{Context, bail};
use strum::VariantArray;

use super::{UsageError, one_of};
use crate::game::{BySide, Cell, Game, Mark, Rules};
use crate::play::StartRule;
use crate::players::Player;

#[derive(clap::Args)]
pub struct StartArgs {
    /// Choose who moves first in each game: x, o, toss to decide at random, or alternate to take
    /// turns [default: toss, or x with --moves]
    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = one_of(StartRule::VARIANTS, StartRule::into_str))]
    first: Option<StartRule>,
    /// Begin every game with these moves. Give cell numbers, which count from 0 at the bottom left,
    /// as in "4 0 8", or cell names, as in h8i9j10
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub moves: Option<String>,
}

impl StartArgs {
    /// Returns who starts each game.
    pub fn first(&self) -> StartRule {
        let default = if self.moves.is_some() { StartRule::X } else { StartRule::Toss };
        self.first.unwrap_or(default)
    }

    /// Returns the moves of `--moves`. It fails unless they are legal, they leave the game unfinished,
    /// and both players can go on from them, whoever may start.
    pub fn opening(&self, rules: Rules, players: &BySide<Player>) -> anyhow::Result<Vec<Cell>> {
        let starter = if self.first() == StartRule::O { Mark::O } else { Mark::X };
        let move_list = self.moves.as_deref().unwrap_or_default();
        let game = parse_moves(rules, starter, move_list)?;

        if game.outcome().is_some() {
            let last_move = game.moves().len();
            bail!(UsageError(format!(
                "--moves: move {last_move} ends the game, so nothing is left to play"
            )));
        }

        // Where the starter varies from game to game, each player is checked as the one who starts.
        let has_fixed_starter = matches!(self.first(), StartRule::X | StartRule::O);
        for mark in Mark::BOTH {
            let side = if has_fixed_starter { mark } else { starter };
            check_player_accepts_opening("--moves", &players[mark], &game, side)?;
        }
        Ok(game.moves().to_vec())
    }
}

/// Parses the value of `--moves`, and returns the game after those moves.
pub fn parse_moves(rules: Rules, starter: Mark, move_list: &str) -> anyhow::Result<Game> {
    Game::from_list(rules, starter, move_list).context(UsageError::new("--moves"))
}

/// Fails if the player cannot take `side` in a game that begins with the moves of `opening`. The
/// error's message begins with `source`, which says where the opening came from.
pub fn check_player_accepts_opening(
    source: &str,
    player: &Player,
    opening: &Game,
    side: Mark,
) -> Result<(), UsageError> {
    let mut seat = player.seat(opening.rules());
    seat.can_begin_after(opening, side)
        .map_err(|reason| UsageError(format!("{source}: {player} cannot play: {reason}")))
}
