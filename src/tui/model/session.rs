//! What outlives a screen: the settings, the score, and what the world outside must do.

use std::fmt::Display;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::pace::Speed;
use super::standings::Standings;
use crate::coach::Attempt;
use crate::engine::Level;
use crate::game::{BySide, Mark};
use crate::history::SavedGame;
use crate::net::{Message, Role};
use crate::play::Setup;
use crate::players::Player;
use crate::players::bot::Bot;
use crate::tui::drawing::theme;
use crate::tui::input::{Debounce, Viewport};

/// Something that only the event loop can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Save(Box<SavedGame>),
    SaveAttempt(Box<Attempt>),
    Link(LinkEffect),
    Bell,
    Repaint,
    Suspend,
    /// With an exit code.
    Quit(u8),
    /// Quits, and prints this as an error.
    Fail(String),
}

/// What to do with the link to another machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEffect {
    Open(Role),
    Send(Message),
    /// Ends the connection, and goes on listening.
    Dismiss,
    Close,
}

pub const DEFAULT_PLAYERS: BySide<Player> =
    BySide::new(Player::Human, Player::Computer(Level::Medium));

/// What a session starts from.
pub struct Startup {
    pub setup: Setup,
    pub speed: Speed,
    /// The end of the history, oldest first.
    pub latest: Vec<SavedGame>,
    pub keeps_history: bool,
    /// How the command line gives a side to a player, for a hint.
    pub seat_option: fn(Mark, &Player) -> String,
}

pub struct Session {
    /// What the welcome screen has chosen for the next game.
    pub setup: Setup,
    /// The sides when a person last played the computer. A game between two people leaves them as they are.
    pub person_and_computer: BySide<Player>,
    /// Those from the command line. No other can be seated.
    pub bots: Vec<Player>,
    pub speed: Speed,
    pub tips: bool,
    pub standings: Standings,
    /// The latest games that wait to be resumed, oldest first.
    pub unfinished: Vec<SavedGame>,
    pub keeps_history: bool,
    /// How many games have been saved. A list of past games is out of date once it changes.
    pub saves: u64,
    pub save_failed: bool,
    /// Shown until the next key.
    pub notice: Option<Line<'static>>,
    pub debounce: Debounce,
    pub effects: Vec<Effect>,
    /// Since the program started.
    pub now: Duration,
    pub window: Rect,
    /// As the last frame showed it.
    pub viewport: Viewport,
    seat_option: fn(Mark, &Player) -> String,
}

impl Session {
    pub fn new(startup: Startup) -> Self {
        let Startup { setup, speed, latest, keeps_history, seat_option } = startup;
        let has_opponent = |players: &&BySide<Player>| {
            players.iter().filter(|player| **player == Player::Human).count() == 1
        };
        let saved = latest
            .iter()
            .rev()
            .map(|saved| &saved.players)
            .filter(|players| players.iter().all(Player::is_built_in));
        let recent = [&setup.players].into_iter().chain(saved).find(has_opponent);
        let mut session = Self {
            person_and_computer: recent.cloned().unwrap_or(DEFAULT_PLAYERS),
            standings: Standings::new(setup.clone()),
            bots: setup.players.iter().filter(|player| player.is_bot()).cloned().collect(),
            setup,
            speed,
            tips: false,
            unfinished: Vec::new(),
            keeps_history,
            saves: 0,
            save_failed: false,
            notice: None,
            debounce: Debounce::Off,
            effects: Vec::new(),
            now: Duration::ZERO,
            window: Rect::ZERO,
            viewport: Viewport::default(),
            seat_option,
        };
        latest.into_iter().for_each(|saved| session.remember(saved));
        session
    }

    /// The window without its footer.
    pub const fn body(&self) -> Rect {
        Rect { height: self.window.height.saturating_sub(1), ..self.window }
    }

    pub fn link(&mut self, effect: LinkEffect) {
        self.effects.push(Effect::Link(effect));
    }

    pub fn refuse(&mut self, why: impl Display) {
        self.warn(format!("Not played: {why}."));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Line::styled(text.into(), theme::WARNING));
    }

    /// The setup for resuming a saved game, with a notice if a level replaces a bot.
    pub fn setup_for(&mut self, saved: &SavedGame) -> Setup {
        let setup = saved.setup(&self.setup, &self.bots);
        for mark in Mark::BOTH {
            let (player, wanted) = (&setup.players[mark], &saved.players[mark]);
            if !wanted.is_bot() || player == wanted {
                continue;
            } else if !Bot::takes_any_position(setup.rules) {
                self.warn(format!(
                    "{player} plays for the bot, which cannot join a game in the middle."
                ));
            } else {
                let how = format!("start with {} and press Tab", (self.seat_option)(mark, wanted));
                self.warn(format!("{player} plays for the bot. For the bot itself, {how}."));
            }
        }
        setup
    }

    pub fn save(&mut self, saved: SavedGame) {
        self.saves += 1;
        self.effects.push(Effect::Save(saved.clone().into()));
        self.remember(saved);
    }

    /// Notes a line of the history, which may finish or replace an unfinished game.
    pub fn remember(&mut self, saved: SavedGame) {
        self.unfinished.retain(|earlier| !saved.continues(earlier));
        self.unfinished.extend(saved.game.outcome().is_none().then_some(saved));
    }
}
