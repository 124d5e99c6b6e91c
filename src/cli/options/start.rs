//! The options that say how each game begins: who starts, and with which moves.

use anyhow::{Context, ensure};
use strum::VariantArray;

use super::{Usage, one_of};
use crate::game::{BySide, Cell, Game, Mark, Rules};
use crate::play::First;
use crate::players::Player;

pub fn parse_moves(rules: Rules, first: Mark, text: &str) -> anyhow::Result<Game> {
    Game::from_list(rules, first, text).context(Usage("--moves".into()))
}

// How each game of a series begins.
#[derive(clap::Args)]
pub struct StartArgs {
    /// Who starts: toss, x, o or alternate [default: toss, or x with --moves]
    #[arg(long, hide_possible_values = true, value_name = "WHO", ignore_case = true, value_parser = one_of(First::VARIANTS, First::into_str))]
    first: Option<First>,
    /// Begin every game with these moves, such as "4 0 8" or h8i9j10
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub moves: Option<String>,
}

impl StartArgs {
    pub fn first(&self) -> First {
        let usual = if self.moves.is_some() { First::X } else { First::Toss };
        self.first.unwrap_or(usual)
    }

    /// Checks that the players can follow it, whoever may start.
    pub fn opening(&self, rules: Rules, players: &BySide<Player>) -> anyhow::Result<Vec<Cell>> {
        let first = self.first().starter(1, || 0);
        let game = parse_moves(rules, first, self.moves.as_deref().unwrap_or_default())?;
        let ended = format!(
            "--moves: move {} ends the game, so nothing is left to play",
            game.moves().len()
        );
        ensure!(game.outcome().is_none(), Usage(ended));
        for mark in Mark::BOTH {
            let side = if matches!(self.first(), First::X | First::O) { mark } else { first };
            check_opening("--moves", &players[mark], &game, side)?;
        }
        Ok(game.moves().to_vec())
    }
}

pub fn check_opening(option: &str, player: &Player, game: &Game, side: Mark) -> Result<(), Usage> {
    let verdict = player.seat(game.rules()).can_begin_after(game, side);
    verdict.map_err(|why| Usage(format!("{option}: {player} cannot play: {why}")))
}
