//! The state machine: welcome, turn, autoplay and prompt.
//!
//! It knows no terminal, file, thread or clock. It takes an [`Action`] and the time, changes its
//! state, and leaves [`Effect`]s and a [`Job`] for the event loop. Each state has its own file.

mod action;
mod autoplay;
mod habit;
mod job;
mod menu;
mod overlay;
mod pace;
mod prompt;
mod round;
mod series;
mod shown;
mod turn;
mod wait;
mod welcome;

use std::time::Duration;

pub use action::{Action, Direction, Effect};
pub use job::{Answer, Job};
pub use menu::{DEFAULT_PLAYERS, Menu, Row};
pub use overlay::{Overlay, Scores};
pub use pace::{Run, Speed};
pub use prompt::Prompt;
pub use round::Round;
pub use series::LOGGED_GAMES;
pub use shown::{Screen, Shown};

use crate::game::{Cell, IllegalMove};
use crate::history::SavedGame;
use crate::series::Setup;

use habit::Habit;
use job::Findings;
use series::Series;
use turn::Turn;
use wait::Wait;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Welcome(Menu),
    Turn(Turn),
    Autoplay(Wait),
    Prompt(Prompt),
}

/// Something to tell the person, until the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Refused(IllegalMove),
    NotYourTurn,
    NothingToUndo,
    NothingToRedo,
    Speed,
    NotSaved(String),
}

/// How the app opens.
pub struct Launch {
    pub setup: Setup,
    pub speed: Speed,
    pub opening: Opening,
    pub keeps_history: bool,
}

pub enum Opening {
    /// With a game that was left unfinished, to offer.
    Welcome(Option<Box<SavedGame>>),
    Game,
    Autoplay(Run),
}

pub struct App {
    pub state: State,
    /// The last is on top.
    pub overlays: Vec<Overlay>,
    pub series: Series,
    pub cursor: Cell,
    pub speed: Speed,
    pub run: Run,
    pub tips: bool,
    /// The top line of the log, unless it follows the game.
    pub scroll: Option<usize>,
    pub notice: Option<Notice>,
    /// Whether any game has failed to save.
    pub save_failed: bool,
    pub findings: Findings,
    keeps_history: bool,
    /// The unfinished game that the history already holds.
    restored: Option<Box<SavedGame>>,
    habit: Habit,
    effects: Vec<Effect>,
    /// Since the program started, as of the latest call.
    now: Duration,
}

impl App {
    pub fn new(Launch { setup, speed, opening, keeps_history }: Launch) -> Self {
        let mut app = Self {
            state: State::Welcome(Menu::new(setup, None)),
            overlays: Vec::new(),
            series: Series::new(setup),
            cursor: setup.rules.centre(),
            speed,
            run: Run::NONE,
            tips: false,
            scroll: None,
            notice: None,
            save_failed: false,
            findings: Findings::default(),
            keeps_history,
            restored: None,
            habit: Habit::default(),
            effects: Vec::new(),
            now: Duration::ZERO,
        };
        match opening {
            Opening::Welcome(None) => {}
            Opening::Welcome(Some(saved)) => {
                app.series = Series::restore(&saved, setup.first);
                app.state = State::Welcome(Menu::new(setup, Some(false)));
                app.cursor = saved.game.rules().centre();
                app.restored = Some(saved);
            }
            Opening::Game => app.start_game(setup, false),
            Opening::Autoplay(run) => {
                app.run = run;
                app.start_game(setup, true);
            }
        }
        app
    }

    pub fn update(&mut self, action: Action, now: Duration) {
        self.now = now;
        let Some(action) = self.habit.filter(action, now) else { return };
        self.notice = None;
        match (action, self.state) {
            (Action::Quit, _) => self.effects.push(Effect::Quit),
            (Action::Faster, _) => self.set_speed(self.speed.faster()),
            (Action::Slower, _) => self.set_speed(self.speed.slower()),
            _ if !self.overlays.is_empty() => self.on_overlay(action),
            (Action::Help, _) => self.overlays.push(Overlay::Help { top: 0 }),
            (Action::Scores, _) => {
                // Read afresh each time: another copy of the game may have added to it.
                self.findings.archive = None;
                self.overlays.push(Overlay::Scores(Scores::default()));
            }
            (_, State::Welcome(menu)) => self.on_welcome(menu, action),
            (_, State::Turn(turn)) => self.on_turn(turn, action),
            (_, State::Autoplay(_)) => self.on_autoplay(action),
            (_, State::Prompt(prompt)) => self.on_prompt(prompt, action),
        }
        if self.tips && matches!(self.screen(), Screen::Turn | Screen::Autoplay) {
            self.series.round.assisted = true;
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn not_saved(&mut self, cause: String) {
        self.notice = Some(Notice::NotSaved(cause));
        self.save_failed = true;
    }

    /// The game to save if the program ends now.
    pub fn unfinished(&self) -> Option<SavedGame> {
        let saved = self.series.round.saved(&self.series.setup)?;
        (saved.game.outcome().is_none() && self.restored.as_deref() != Some(&saved))
            .then_some(saved)
    }

    /// The keys that the turn, autoplay and prompt states share.
    fn on_any_game(&mut self, action: Action) {
        match action {
            Action::Tips => self.tips = !self.tips,
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Scroll(line) => self.scroll = line,
            Action::Back => self.open_menu(),
            _ => {}
        }
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.notice = Some(Notice::Speed);
    }

    fn start_game(&mut self, setup: Setup, autoplay: bool) {
        if !matches!(self.state, State::Autoplay(_)) {
            self.scroll = None;
        }
        self.series.start(setup);
        self.cursor = setup.rules.centre();
        self.proceed(autoplay || setup.people() == 0);
    }

    fn play(&mut self, cell: Cell, autoplay: bool) {
        if self.series.round.game.play(cell).is_ok() {
            self.after_move(autoplay);
        }
    }

    fn after_move(&mut self, autoplay: bool) {
        if self.series.count() {
            self.run.count(1);
            let saved = self.series.round.saved(&self.series.setup);
            self.effects.extend(saved.map(|saved| Effect::Save(saved.into())));
        }
        if self.series.round.game.outcome().is_some() && !autoplay {
            self.habit.result_shown(self.now);
        }
        self.proceed(autoplay);
    }

    /// The one way into the turn, autoplay and prompt states: the game on the board decides which.
    fn proceed(&mut self, autoplay: bool) {
        let (game, wait) = (&self.series.round.game, Wait { since: self.now, choice: None });
        self.state = match game.outcome() {
            Some(outcome) if !autoplay || self.run == Run::NONE => {
                State::Prompt(Prompt { outcome, ply: game.moves().len(), autoplay })
            }
            _ if autoplay => State::Autoplay(wait),
            _ => State::Turn(Turn { wait, typed: None }),
        };
    }
}

#[cfg(test)]
mod tests;
