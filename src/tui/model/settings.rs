//! What the next game will be, and how games are shown.

use super::pace::Speed;
use crate::engine::Level;
use crate::game::{BySide, Mark};
use crate::history::SavedGame;
use crate::play::Setup;
use crate::players::Player;
use crate::players::bot::Bot;

pub const DEFAULT_PLAYERS: BySide<Player> =
    BySide::new(Player::Human, Player::Computer(Level::Medium));

/// How the command line gives a side to a player, for a hint.
pub type SeatOption = fn(Mark, &Player) -> String;

pub struct Settings {
    /// What the welcome screen has chosen for the next game.
    pub setup: Setup,
    /// The sides when a person last played the computer. A game between two people leaves them as they are.
    pub person_and_computer: BySide<Player>,
    /// Those from the command line. No other can be seated.
    pub bots: Vec<Player>,
    pub speed: Speed,
    pub tips: bool,
    seat_option: SeatOption,
}

impl Settings {
    /// `latest` is the end of the history, oldest first.
    pub fn new(setup: Setup, speed: Speed, latest: &[SavedGame], seat_option: SeatOption) -> Self {
        let has_opponent = |players: &&BySide<Player>| {
            players.iter().filter(|player| **player == Player::Human).count() == 1
        };
        let saved = latest.iter().rev().map(|saved| &saved.players);
        let saved = saved.filter(|players| players.iter().all(Player::is_built_in));
        let recent = [&setup.players].into_iter().chain(saved).find(has_opponent);
        let person_and_computer = recent.cloned().unwrap_or(DEFAULT_PLAYERS);
        let bots = setup.players.iter().filter(|player| player.is_bot()).cloned().collect();
        Self { setup, person_and_computer, bots, speed, tips: false, seat_option }
    }

    /// The setup for going on with a saved game, and a notice if a level replaces a bot.
    pub fn setup_for(&self, saved: &SavedGame) -> (Setup, Option<String>) {
        let setup = saved.setup(&self.setup, &self.bots);
        let is_replaced = |&mark: &Mark| {
            saved.players[mark].is_bot() && setup.players[mark] != saved.players[mark]
        };
        let notice = Mark::BOTH.into_iter().find(is_replaced).map(|mark| {
            let (player, option) = (&setup.players[mark], (self.seat_option)(mark, &saved.players[mark]));
            if Bot::takes_any_position(setup.rules) {
                format!("{player} plays for the bot. For the bot itself, start with {option} and press Tab.")
            } else {
                format!("{player} plays for the bot, which cannot join a game in the middle.")
            }
        });
        (setup, notice)
    }
}
