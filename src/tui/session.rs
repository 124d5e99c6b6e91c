//! What outlives a screen: the settings, the score, and what the world outside must do.

use std::time::Duration;

use ratatui::text::Line;

use super::debounce::Debounce;
use super::pace::Speed;
use super::standings::Standings;
use super::theme;
use crate::coach::Attempt;
use crate::history::SavedGame;
use crate::series::Setup;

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
