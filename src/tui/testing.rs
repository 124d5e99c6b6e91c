//! The whole game without a terminal, a thread or a clock, for tests to play.

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::app::{App, Effect, Launch, Opening, Speed};
use super::hotspots::Hotspots;
use super::input::Input;
use super::router::Router;
use super::view::{self, Look};
use super::worker::Workbench;
use crate::game::{BySide, Mark, Rules};
use crate::history::{History, SavedGame};
use crate::players::{Cancel, Player};
use crate::series::{First, Setup};

pub const ESC: &str = "\x1b";

/// Two people on 3x3, X first, with seed 1.
pub const PEOPLE: Setup = Setup {
    rules: Rules::CLASSIC,
    players: BySide::new(Player::Human, Player::Human),
    first: First::Always(Mark::X),
    seed: 1,
};

pub struct Rig {
    pub app: App,
    pub area: Rect,
    pub look: Look,
    pub saved: Vec<SavedGame>,
    pub quit: bool,
    pub now: Duration,
    router: Router,
    bench: Workbench,
}

impl Rig {
    pub fn new(setup: Setup, opening: Opening) -> Self {
        Self::with_history(setup, opening, None)
    }

    pub fn game(setup: Setup) -> Self {
        Self::new(setup, Opening::Game)
    }

    pub fn with_history(setup: Setup, opening: Opening, history: Option<History>) -> Self {
        Self {
            app: App::new(Launch {
                setup,
                speed: Speed::Normal,
                opening,
                keeps_history: history.is_some(),
            }),
            area: Rect::new(0, 0, 80, 24),
            look: Look { ascii: false, colour: true },
            saved: Vec::new(),
            quit: false,
            now: Duration::ZERO,
            router: Router::default(),
            bench: Workbench::new(history),
        }
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.area = Rect::new(0, 0, width, height);
        self
    }

    /// A burst: no time passes and no job is done. Arrows, `⇞`, `⇟` and `⌫` stand for their keys.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.input(Input::Key(match key {
                '\r' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '⇞' => KeyCode::PageUp,
                '⇟' => KeyCode::PageDown,
                '⌫' => KeyCode::Backspace,
                _ => KeyCode::Char(key),
            }));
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
        self.input(Input::Click(found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}")).into()))
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        let (_, hotspots) = self.draw();
        if let Some(action) = self.router.route(input, &self.app, &hotspots, self.now) {
            self.app.update(action, self.now);
        }
        self.take_effects()
    }

    /// Does the job that the app wants, and says whether there was one.
    pub fn work(&mut self) -> bool {
        let Some(job) = self.app.job() else { return false };
        self.bench.work(&job, &Cancel::default(), |answer| self.app.answer(&job, answer, self.now));
        true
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
            self.app.wake(self.now);
        }
        self.now = until;
        self.take_effects()
    }

    pub fn take_effects(&mut self) -> &mut Self {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Save(saved) => self.saved.push(*saved),
                Effect::Quit => self.quit = true,
            }
        }
        self
    }

    pub fn draw(&self) -> (Buffer, Hotspots) {
        let mut buffer = Buffer::empty(self.area);
        let hotspots = view::draw(&self.app, self.look, &mut buffer);
        (buffer, hotspots)
    }

    pub fn screen(&self) -> String {
        let (buffer, _) = self.draw();
        let line = |row: Rect| String::from_iter(row.positions().map(|at| buffer[at].symbol()));
        self.area.rows().map(|row| line(row).trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    /// The moves of the game that is being played.
    pub fn moves(&self) -> Vec<usize> {
        self.app.series.round.game.moves().iter().map(|cell| cell.index()).collect()
    }
}
