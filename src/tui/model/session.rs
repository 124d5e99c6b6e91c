//! All that outlives a screen, in one value that each is handed.

use std::fmt::Display;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::effect::{Effect, LinkEffect};
use super::job::Job;
use super::learning::Learning;
use super::open_series::OpenSeries;
use crate::game::Rules;

use super::saves::Saves;
use super::settings::Settings;
use super::startup::Startup;
use crate::history::{Achievements, Progress, SavedGame};
use crate::play::{Series, Setup};
use crate::tui::drawing::theme;
use crate::tui::input::{Debounce, Viewport};

pub struct Session {
    pub settings: Settings,
    pub series: OpenSeries,
    pub saves: Saves,
    pub learning: Learning,
    /// Shown until the next key.
    pub notice: Option<Line<'static>>,
    pub debounce: Debounce,
    pub effects: Vec<Effect>,
    /// Since the program started.
    pub now: Duration,
    pub window: Rect,
    /// As the last frame showed it.
    pub viewport: Viewport,
}

impl Session {
    pub fn new(startup: Startup) -> Self {
        let Startup { setup, speed, latest, sittings, sitting_offer, keeps_history, seat_option } =
            startup;
        let settings = Settings::new(setup.clone(), speed, &latest, seat_option);
        let saves = Saves::new(keeps_history, latest, sittings, sitting_offer);
        Self {
            settings,
            series: OpenSeries::new(Series::new(setup)),
            saves,
            learning: Learning::default(),

            notice: None,
            debounce: Debounce::Off,
            effects: Vec::new(),
            now: Duration::ZERO,
            window: Rect::ZERO,
            viewport: Viewport::default(),
        }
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

    /// The setup for going on with a saved game. It tells if a level replaces a bot.
    pub fn setup_for(&mut self, saved: &SavedGame) -> Setup {
        let (setup, notice) = self.settings.setup_for(saved);
        notice.into_iter().for_each(|notice| self.warn(notice));
        setup
    }

    pub fn save_progress(&mut self, progress: Progress) {
        if let Progress::Passed(unit) = progress {
            self.learning.passed.0.insert(unit.id().into());
        }
        self.learning.saves += 1;
        self.effects.push(Effect::SaveProgress(progress.into()));
    }

    /// On this board, if they have been read since the last save.
    pub fn achievements(&self, rules: Rules) -> Option<&Achievements> {
        let current = Job::Achievements(rules, self.saves.count + self.learning.saves);
        self.learning.achievements.as_ref().filter(|(job, _)| *job == current).map(|read| &read.1)
    }

    /// For a screen that shows them, or the lessons that are passed.
    pub fn job_for_achievements(&self, rules: Rules) -> Option<Job> {
        let is_wanted = self.saves.keeps_history && self.achievements(rules).is_none();
        is_wanted.then_some(Job::Achievements(rules, self.saves.count + self.learning.saves))
    }

    pub fn save(&mut self, saved: SavedGame) {
        if self.saves.has_finished(&saved) {
            return;
        }
        self.saves.count += 1;
        self.effects.push(Effect::Save(saved.clone().into()));
        self.saves.remember(saved);
    }
}
