//! The test rig: the whole game without a terminal, a thread or a clock.
//!
//! The rig takes the place of the event loop. Nothing happens by itself: a test presses keys with the
//! methods in `input`, lets time pass and jobs run with those here, and looks at the result with those
//! in `inspect`. Most methods return the rig, so that the steps of a test can be chained.

mod home;
mod input;
mod inspect;

use std::time::Duration;

use ratatui::layout::Rect;

use crate::engine::Cancel;
use crate::game::Mark;
use crate::history::{History, SavedGame};
use crate::play::Setup;
use crate::players::Player;
use crate::tui::app::App;
use crate::tui::model::{Effect, LinkEffect, Startup, StorageEffect};
use crate::tui::runtime::job_runner::JobRunner;
use crate::tui::runtime::storage::Storage;
use crate::tui::{Appearance, AutoplayRun, Route, Start};
pub use home::Home;
pub use input::ESC;
pub use inspect::On;

/// How many steps [`Rig::until`] takes before it fails the test.
const MAX_STEPS: usize = 1000;

pub struct Rig {
    pub app: App,
    pub window: Rect,
    pub appearance: Appearance,
    /// Every game that the app has saved, oldest first. They are noted even if there is no history.
    pub saved: Vec<SavedGame>,
    /// Whether the app has asked to quit.
    pub has_quit: bool,
    /// What the app has asked of the link to another machine, oldest first. None of it is carried out.
    pub link: Vec<LinkEffect>,
    /// How many times the app has rung the bell.
    pub bells: usize,
    /// The time since the start, which passes only when a test lets it.
    now: Duration,
    runner: JobRunner,
    storage: Storage,
}

impl Rig {
    /// Starts the program on a route, in a window of 80x24.
    pub fn new(setup: Setup, route: Route, history: Option<History>) -> Self {
        if let Some(history) = &history {
            history.recover_drafts();
        }
        let startup = Startup::new(setup, history.as_ref(), seat_option);
        let mut rig = Self {
            app: App::new(startup, route),
            window: Rect::new(0, 0, 80, 24),
            appearance: Appearance { ascii: false, colour: true },
            saved: Vec::new(),
            has_quit: false,
            link: Vec::new(),
            bells: 0,
            now: Duration::ZERO,
            runner: JobRunner::new(history.clone()),
            storage: Storage::new(history),
        };
        rig.carry_out_effects();
        rig
    }

    /// Starts the program on a new game, with no history.
    pub fn game(setup: Setup) -> Self {
        let start = Start::New { setup: setup.clone(), autoplay: None };
        Self::new(setup, Route::Game(start), None)
    }

    /// Starts the program on a new game with autoplay on, and with no history.
    pub fn autoplay(setup: Setup, run: AutoplayRun) -> Self {
        let start = Start::New { setup: setup.clone(), autoplay: Some(run) };
        Self::new(setup, Route::Game(start), None)
    }

    /// Ends the program as quitting does, and returns every game that it saved.
    pub fn finish(&mut self) -> Vec<SavedGame> {
        self.app.finish();
        self.carry_out_effects();
        self.storage.finish().unwrap();
        self.saved.clone()
    }

    /// Runs the job that the app wants, if it wants one. No time passes.
    pub fn run_job(&mut self) {
        let Some(job) = self.app.job() else { return };
        let on_answer = |answer| self.app.on_answer(&job, answer, self.now);
        self.runner.run(&job, &Cancel::default(), on_answer);
        self.carry_out_effects();
    }

    fn run_all_jobs(&mut self) {
        while self.app.job().is_some() {
            self.run_job();
        }
    }

    /// Lets time pass, and then wakes the app once. No job is run.
    pub fn tick(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.wake();
        self
    }

    /// Lets time pass, and wakes the app at each of its deadlines on the way. Every job is run, and
    /// takes no time. So `wait(0)` only runs the jobs and does what is due already.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        self.run_all_jobs();
        while let Some(deadline) = self.app.deadline()
            && deadline <= end
        {
            self.now = self.now.max(deadline);
            self.wake();
            self.run_all_jobs();
        }
        self.now = end;
        self
    }

    /// Repeats a step until the condition holds, and fails the test if that takes too many steps.
    #[track_caller]
    pub fn until(
        &mut self,
        is_done: impl Fn(&Self) -> bool,
        step: impl Fn(&mut Self) -> &mut Self,
    ) -> &mut Self {
        for _ in 0..MAX_STEPS {
            if is_done(self) {
                return self;
            }
            step(self);
        }
        panic!("the condition did not hold after {MAX_STEPS} steps:\n{}", self.screen());
    }

    fn wake(&mut self) {
        self.app.wake(self.now);
        self.carry_out_effects();
    }

    /// Carries out the app's effects. Saves go through the real storage, and the rest are only noted.
    fn carry_out_effects(&mut self) {
        while !self.app.session.effects.is_empty() {
            match self.app.session.effects.remove(0) {
                Effect::Storage(effect) => self.store(effect),
                Effect::Link(effect) => self.link.push(effect),
                Effect::Bell => self.bells += 1,
                Effect::Quit { .. } => self.has_quit = true,
                Effect::Repaint | Effect::Suspend | Effect::Fail(_) => {}
            }
        }
    }

    fn store(&mut self, effect: StorageEffect) {
        if let StorageEffect::SaveGame(saved) = &effect {
            self.saved.push(SavedGame::clone(saved));
        }
        self.storage.carry_out(effect, &mut self.app);
    }
}

/// Stands in for the command line's spelling of the option that gives a side to a player.
fn seat_option(side: Mark, player: &Player) -> String {
    format!("{side} = {player}")
}
