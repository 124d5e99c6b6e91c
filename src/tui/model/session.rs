//! What outlives a screen: the settings, the score, and what the world outside must do.

use std::time::Duration;

use ratatui::text::Line;

use super::pace::Speed;
use super::standings::Standings;
use crate::coach::Attempt;
use crate::game::Mark;
use crate::history::SavedGame;
use crate::play::Setup;
use crate::players::Player;
use crate::tui::drawing::theme;
use crate::tui::input::Debounce;

/// Something that only the event loop can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Save(Box<SavedGame>),
    SaveAttempt(Box<Attempt>),
    Repaint,
    Suspend,
    /// With an exit code.
    Quit(u8),
}

pub struct Session {
    /// What the welcome screen has chosen for the next game.
    pub setup: Setup,
    /// Those from the command line. No other can be seated.
    pub bots: Vec<Player>,
    pub speed: Speed,
    pub tips: bool,
    pub standings: Standings,
    /// The latest games that wait to be resumed, oldest first.
    pub unfinished: Vec<SavedGame>,
    pub keeps_history: bool,
    pub save_failed: bool,
    /// Shown until the next key.
    pub notice: Option<Line<'static>>,
    pub debounce: Debounce,
    pub effects: Vec<Effect>,
    /// Since the program started.
    pub now: Duration,
}

impl Session {
    pub fn new(setup: Setup, speed: Speed, keeps_history: bool) -> Self {
        Self {
            standings: Standings::new(setup.clone()),
            bots: setup.players.iter().filter(|player| player.is_bot()).cloned().collect(),
            setup,
            speed,
            tips: false,
            unfinished: Vec::new(),
            keeps_history,
            save_failed: false,
            notice: None,
            debounce: Debounce::Off,
            effects: Vec::new(),
            now: Duration::ZERO,
        }
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Line::styled(text.into(), theme::WARNING));
    }

    /// What plays on from a saved game. It says so if a bot's seat has gone to a level.
    pub fn setup_for(&mut self, saved: &SavedGame) -> Setup {
        let setup = saved.setup(&self.setup, &self.bots);
        for mark in
            Mark::BOTH.into_iter().filter(|&mark| setup.players[mark] != saved.players[mark])
        {
            let option = format!(
                "--{} {}",
                mark.word(),
                shell_words::quote(&saved.players[mark].to_string())
            );
            self.warn(format!(
                "{} plays for the bot. For the bot itself, start with {option} and press Tab.",
                setup.players[mark]
            ));
        }
        setup
    }

    pub fn save(&mut self, saved: SavedGame) {
        let saved = saved.with_id();
        self.effects.push(Effect::Save(saved.clone().into()));
        self.remember(saved);
    }

    /// Notes a line of the history, which may finish or replace an unfinished game.
    pub fn remember(&mut self, saved: SavedGame) {
        self.unfinished.retain(|earlier| !saved.continues(earlier));
        self.unfinished.extend(saved.game.outcome().is_none().then_some(saved));
    }
}
