//! Everything that outlives a screen, in one value that each screen is handed.

use std::fmt::Display;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::effect::Effect;
use super::learning::Learning;
use super::link::LinkState;
use super::saves::Saves;
use super::scored_series::ScoredSeries;
use super::settings::Settings;
use super::startup::Startup;
use crate::history::{People, SavedGame};
use crate::play::{Series, Setup};
use crate::tui::drawing::theme;
use crate::tui::input::{Debounce, Viewport, keymap};

pub struct Session {
    pub settings: Settings,
    pub scored: ScoredSeries,
    pub link: LinkState,
    pub saves: Saves,
    pub learning: Learning,
    pub people: People,
    /// A message that is shown until the next key.
    pub notice: Option<Line<'static>>,
    pub debounce: Debounce,
    /// The effects that the event loop has yet to carry out, oldest first.
    pub effects: Vec<Effect>,
    /// The time since the program started.
    pub now: Duration,
    pub window: Rect,
    /// The lines of the screen's list that the last frame showed.
    pub viewport: Viewport,
}

impl Session {
    pub fn new(startup: Startup) -> Self {
        let settings = Settings::new(&startup);
        let mut saves = Saves::new(
            startup.keeps_history,
            startup.latest,
            startup.remote_matches,
            startup.played_remote_match_last,
        );
        saves.has_unnamed_progress = startup.may_have_unnamed_progress;

        let mut session = Self {
            settings,
            scored: ScoredSeries::new(Series::new(startup.setup)),
            link: LinkState::Closed,
            saves,
            learning: Learning::default(),
            people: startup.people,
            notice: None,
            debounce: Debounce::Off,
            effects: Vec::new(),
            now: Duration::ZERO,
            window: Rect::ZERO,
            viewport: Viewport::default(),
        };
        session.store_names();
        session
    }

    /// Returns the window without its footer.
    pub const fn body(&self) -> Rect {
        Rect { height: self.window.height.saturating_sub(1), ..self.window }
    }

    /// Asks the event loop to carry out an effect.
    pub fn request(&mut self, effect: impl Into<Effect>) {
        self.effects.push(effect.into());
    }

    /// Shows a warning until the next key.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Line::styled(text.into(), theme::WARNING));
    }

    /// Tells the person why their move was not played.
    pub fn refuse_move(&mut self, why: impl Display) {
        self.warn(format!("Not played: {why}."));
    }

    /// Tells the person that the key which they pressed has no use now.
    pub fn refuse_key(&mut self) {
        self.warn(keymap::NO_USE_HERE);
    }

    /// Returns the setup for playing on from a saved game, and warns if a level replaces a bot in it.
    pub fn setup_for(&mut self, saved: &SavedGame) -> Setup {
        let setup = saved.setup_to_resume(&self.settings.setup, &self.settings.bots);
        if let Some(warning) = self.settings.replaced_bot_warning(saved, &setup) {
            self.warn(warning);
        }
        setup
    }
}
