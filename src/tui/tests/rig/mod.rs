//! The whole game without a terminal, a thread or a clock, for tests to play.

use std::any::Any;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::coach::Mistake;
use crate::engine::Cancel;
use crate::game::{BySide, Mark, Outcome, Rules};
use crate::history::{History, SavedGame};
use crate::play::{First, Round, Setup};
use crate::players::Player;
use crate::tui::app::App;
use crate::tui::input::Context;
use crate::tui::model::{Effect, LinkEffect, Startup, StorageEffect};
use crate::tui::runtime::job_runner::JobRunner;
use crate::tui::runtime::storage::Storage;
use crate::tui::screens::{GameScreen, GameState, ScoresScreen};
use crate::tui::{Appearance, Route, Run, Start};

pub const ESC: &str = "\x1b";

/// Two people on 3x3, X first, with seed 1.
pub fn people() -> Setup {
    Setup {
        first: First::X,
        ..Setup::new(Rules::CLASSIC, BySide::new(Player::Human, Player::Human), 1)
    }
}

/// The screen on top, or the game's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum On {
    Welcome,
    Turn,
    Autoplay,
    Paused,
    Prompt,
    Help,
    Scores,
    FinalScores,
    Review,
    Puzzle,
    Lessons,
    Lobby,

    Question,
}

pub struct Rig {
    pub app: App,
    pub area: Rect,
    pub look: Appearance,
    pub saved: Vec<SavedGame>,
    pub quit: bool,
    pub link: Vec<LinkEffect>,
    pub now: Duration,
    runner: JobRunner,
    storage: Storage,
    pub bells: usize,
}

impl Rig {
    pub fn game(setup: Setup) -> Self {
        Self::new(setup.clone(), Route::Game(Start::New(setup, None)), None)
    }

    pub fn autoplay(setup: Setup, run: Run) -> Self {
        Self::new(setup.clone(), Route::Game(Start::New(setup, Some(run))), None)
    }

    pub fn new(setup: Setup, route: Route, history: Option<History>) -> Self {
        let seat_option = |mark: Mark, player: &Player| format!("{mark} = {player}");
        if let Some(history) = &history {
            history.recover_drafts();
        }
        let mut rig = Self {
            app: App::new(Startup::new(setup, history.as_ref(), seat_option), route),
            area: Rect::new(0, 0, 80, 24),
            look: Appearance { ascii: false, colour: true },
            saved: Vec::new(),
            quit: false,
            link: Vec::new(),
            now: Duration::ZERO,
            runner: JobRunner::new(history.clone()),
            storage: Storage::new(history),
            bells: 0,
        };
        rig.take_effects();
        rig
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.area = Rect::new(0, 0, width, height);
        self
    }

    /// A burst: no job is done, and only an Esc takes time. Arrows, `⇞`, `⇟` and `⌫` stand for
    /// their keys, and `␛` for an Esc that the next key follows at once.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\r' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' | '␛' => KeyCode::Esc,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '⇞' => KeyCode::PageUp,
                '⇟' => KeyCode::PageDown,
                '⇱' => KeyCode::Home,
                '⇲' => KeyCode::End,
                '⌫' => KeyCode::Backspace,
                _ => KeyCode::Char(key),
            };
            self.event(&Event::Key(code.into()));
            if key == '\x1b' {
                self.tick(25);
            }
        }
        self
    }

    /// Clicks where the text first stands.
    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let found = screen
            .lines()
            .zip(0..)
            .find_map(|(line, y)| Some((line[..line.find(text)?].chars().count() as u16, y)));
        let (x, y) = found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"));
        self.click_at(x, y)
    }

    pub fn click_at(&mut self, column: u16, row: u16) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), column, row)
    }

    pub fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.event(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    pub fn event(&mut self, event: &Event) -> &mut Self {
        self.draw();
        self.app.on_terminal_event(event, self.now);
        self.take_effects()
    }

    pub fn hear(&mut self, event: crate::net::Event) -> &mut Self {
        self.app.on_link_event(event, self.now);
        self.take_effects()
    }

    /// Does the job that the app wants, and says whether there was one.
    pub fn work(&mut self) -> bool {
        let Some(job) = self.app.job() else { return false };
        self.runner
            .run(&job, &Cancel::default(), |answer| self.app.on_answer(&job, answer, self.now));
        self.take_effects();
        true
    }

    /// Lets time pass, and wakes the app once.
    pub fn tick(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.app.wake(self.now);
        self.take_effects()
    }

    /// Takes the step until `is_done`, and fails if a thousand are not enough.
    #[track_caller]
    pub fn until(
        &mut self,
        is_done: impl Fn(&Self) -> bool,
        step: impl Fn(&mut Self),
    ) -> &mut Self {
        for _ in 0..1000 {
            if is_done(self) {
                return self;
            }
            step(self);
        }
        panic!("it never got there:\n{}", self.screen());
    }

    /// Lets time pass, with every job done in no time.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let until = self.now + Duration::from_millis(milliseconds);
        loop {
            while self.work() {}
            let Some(deadline) = self.app.deadline().filter(|&deadline| deadline <= until) else {
                break;
            };
            self.now = self.now.max(deadline);
            self.tick(0);
        }
        self.now = until;
        self
    }

    /// Carries out the app's effects. Saves go through the real storage, and the rest are noted.
    fn take_effects(&mut self) -> &mut Self {
        for effect in std::mem::take(&mut self.app.session.effects) {
            match effect {
                Effect::Storage(effect) => {
                    if let StorageEffect::SaveGame(saved) = &effect {
                        self.saved.push(*saved.clone());
                    }
                    self.storage.carry_out(effect, &mut self.app.session);
                }
                Effect::Link(effect) => self.link.push(effect),
                Effect::Bell => self.bells += 1,
                Effect::Quit { .. } => self.quit = true,
                Effect::Repaint | Effect::Suspend | Effect::Fail(_) => {}
            }
        }
        self
    }

    /// Ends the program, and gives all that it saved.
    pub fn finish(&mut self) -> Vec<SavedGame> {
        self.app.finish();
        self.take_effects();
        self.storage.finish().unwrap();
        self.saved.clone()
    }

    pub fn draw(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(self.area);
        self.app.session.window = self.area;
        self.app.draw(&mut buffer, self.look);
        if self.app.fits_window() {
            self.check_that_the_footer_offers_only_keys_that_work();
        }
        buffer
    }

    fn check_that_the_footer_offers_only_keys_that_work(&self) {
        let top = self.app.screens().next().unwrap();
        let context = top.context(&self.app.session);
        for (binding, word) in top.hints(&self.app.session) {
            assert!(
                binding.works_in(context),
                "{} {word} is offered in {context:?}",
                binding.label
            );
        }
    }

    pub fn screen(&mut self) -> String {
        let buffer = self.draw();
        let line = |row: Rect| String::from_iter(row.positions().map(|at| buffer[at].symbol()));
        self.area.rows().map(|row| line(row).trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} in\n{screen}");
        self
    }

    pub fn on(&self) -> On {
        if self.app.context() == Context::Question {
            return On::Question;
        }
        let top: &dyn Any = self.app.screens().next().unwrap();
        if let Some(game) = top.downcast_ref::<GameScreen>() {
            return match game.state() {
                GameState::Turn { .. } => On::Turn,
                GameState::Autoplay { .. } => On::Autoplay,
                GameState::Paused { .. } => On::Paused,
                GameState::Prompt { .. } => On::Prompt,
            };
        }
        if let Some(scores) = top.downcast_ref::<ScoresScreen>() {
            return if scores.is_final() { On::FinalScores } else { On::Scores };
        }
        match self.app.context() {
            Context::Welcome => On::Welcome,
            Context::Typing | Context::Waiting => On::Lobby,
            Context::Lessons => On::Lessons,
            Context::Help => On::Help,
            Context::Review => On::Review,
            Context::Puzzle | Context::Solved => On::Puzzle,
            context => panic!("the rig has no name for the screen in {context:?}"),
        }
    }

    #[track_caller]
    pub fn is_on(&mut self, screen: On) -> &mut Self {
        assert_eq!(self.on(), screen);
        self
    }

    /// The game that is being played, on top or under other screens.
    pub fn playing(&self) -> Option<(GameState, &Round)> {
        self.games_open().next()
    }

    /// From the top down. Practice lies over the game that it came from.
    pub fn games_open(&self) -> impl Iterator<Item = (GameState, &Round)> {
        self.app.screens().filter_map(|screen| {
            let screen: &dyn Any = screen;
            let game = screen.downcast_ref::<GameScreen>()?;
            Some((game.state().clone(), game.round(&self.app.session)))
        })
    }

    pub fn round(&self) -> &Round {
        self.playing().unwrap().1
    }

    pub fn mistakes(&self) -> &[Mistake] {
        self.round().review.as_ref().map_or(&[], |review| &review.mistakes)
    }

    pub fn run(&self) -> Run {
        self.playing().unwrap().0.run()
    }

    pub fn moves(&self) -> Vec<usize> {
        self.round().game.moves().iter().map(|cell| cell.index()).collect()
    }

    pub fn setup(&self) -> Setup {
        self.app.session.scored.series.setup.clone()
    }

    /// X's wins, O's wins and the draws.
    pub fn score(&self) -> [u64; 3] {
        Outcome::ALL.map(|outcome| self.app.session.scored.series.score.tally()[outcome])
    }

    pub fn games(&self) -> u64 {
        self.score().iter().sum()
    }
}
