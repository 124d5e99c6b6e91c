//! What the next game will be, and how games are shown.

use super::pace::Speed;
use super::startup::Startup;
use crate::engine::Level;
use crate::game::{BySide, Mark};
use crate::history::SavedGame;
use crate::play::Setup;
use crate::players::Player;
use crate::players::bot::Bot;

pub const DEFAULT_PLAYERS: BySide<Player> =
    BySide::new(Player::Human, Player::Computer(Level::Medium));

/// A function that spells the command-line option which gives a side to a player. The command line
/// supplies it, because no other folder names a flag.
pub type SeatOption = fn(Mark, &Player) -> String;

pub struct Settings {
    /// What the welcome screen has chosen for the next game.
    pub setup: Setup,
    /// The sides when a person last played the computer. A game between two people leaves them as they
    /// are.
    pub person_and_computer: BySide<Player>,
    /// The bots that the command line named. No other bot is ever started.
    pub bots: Vec<Player>,
    pub speed: Speed,
    pub tips: bool,
    seat_option: SeatOption,
}

impl Settings {
    pub fn new(startup: &Startup) -> Self {
        let setup = startup.setup.clone();
        let bots = setup.players.iter().filter(|player| player.is_bot()).cloned().collect();
        Self {
            person_and_computer: last_person_and_computer(startup),
            setup,
            bots,
            speed: startup.speed,
            tips: false,
            seat_option: startup.seat_option,
        }
    }

    /// Returns what to tell the person if `setup` has a level where the saved game had a bot.
    pub fn replaced_bot_warning(&self, saved: &SavedGame, setup: &Setup) -> Option<String> {
        let is_replaced = |side: &Mark| {
            saved.players[*side].is_bot() && setup.players[*side] != saved.players[*side]
        };
        let side = Mark::BOTH.into_iter().find(is_replaced)?;
        let level = &setup.players[side];
        if !Bot::accepts_any_position(setup.rules) {
            return Some(format!(
                "{level} plays in place of the bot, which cannot join a game in the middle."
            ));
        }
        let option = (self.seat_option)(side, &saved.players[side]);
        Some(format!(
            "{level} plays in place of the bot. To play the bot, start with {option} and press Tab."
        ))
    }
}

/// Returns the latest pairing of one person and one computer: on the command line, or else in the
/// history.
fn last_person_and_computer(startup: &Startup) -> BySide<Player> {
    if startup.setup.people_count() == 1 {
        return startup.setup.players.clone();
    }
    for saved in startup.latest.iter().rev() {
        let has_one_person = saved.players.own_side().is_some();
        let are_built_in = saved.players.iter().all(Player::is_built_in);
        if has_one_person && are_built_in {
            return saved.players.clone();
        }
    }
    DEFAULT_PLAYERS
}
