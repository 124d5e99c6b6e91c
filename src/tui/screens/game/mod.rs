//! The game screen: a board, the series that is played on it, and the score.
//!
//! The screen has one [`Mode`] for its whole life, and one [`GameState`] that changes as games are played.
//! Each file in `modes` has the keys, the hints and the status of one mode. What the modes share is in
//! `keys`, `hints` and `status`. Every act reaches the series through `acts`, `saving` stores the games, and `computer` brings the
//! computer's moves.

mod acts;
mod computer;
mod hints;
mod keys;
mod modes;
mod saving;
mod state;
mod status;
mod suggestion;
mod view;

use std::time::Duration;

use ratatui::layout::Rect;

use super::board_pane::BoardPane;
use super::{Screen, Start, Transition};
use crate::game::Position;
use crate::play::{Change, Series};
use crate::tui::drawing::Surface;
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::{Answer, AutoplayRun, Job, Session};
use modes::{Mode, explore, local, practice, remote};
pub use state::GameState;

pub struct GameScreen {
    mode: Mode,
    state: GameState,
    pane: BoardPane,
}

impl GameScreen {
    pub fn new(start: Start, session: &mut Session) -> Self {
        let autoplay = match start {
            Start::New { autoplay, .. } => autoplay,
            _ => None,
        };
        let mode = Mode::start(start, session);
        let pane = BoardPane::new(mode.series(session).setup.rules);
        let mut screen = Self { mode, state: GameState::Paused { run: AutoplayRun::ONE }, pane };
        match autoplay {
            Some(run) => screen.start_autoplay(run, session),
            None => screen.start_game(session),
        }
        screen
    }

    fn series<'a>(&'a self, session: &'a Session) -> &'a Series {
        self.mode.series(session)
    }

    /// Says whether tips are drawn. They would be unfair to a friend on another machine, until the game
    /// is over.
    const fn shows_tips(&self, session: &Session) -> bool {
        let would_be_unfair = matches!(self.mode, Mode::Remote) && !self.state.is_prompt();
        session.settings.tips && !would_be_unfair
    }

    /// Returns the job that helps a person to study the board: tips, the review or a forced win.
    fn study_job(&self, session: &Session) -> Option<Job> {
        let round = &self.series(session).round;
        let is_over = round.game.outcome().is_some();
        if let Some(job) = self.pane.job(round, self.shows_tips(session), is_over) {
            return Some(job);
        }
        match &self.mode {
            Mode::Explore { forced_line, .. } => forced_line.job(round.game.position()),
            _ => None,
        }
    }
}

impl Screen for GameScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match self.mode {
            Mode::Local { .. } => local::update(self, action, session),
            Mode::Practice { .. } => practice::update(self, action, session),
            Mode::Explore { .. } => explore::update(self, action, session),
            Mode::Remote => remote::update(self, action, session),
        }
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let status = match &self.mode {
            Mode::Local { .. } => local::status(self, session),
            Mode::Practice { .. } => practice::status(self, session),
            Mode::Explore { forced_line, .. } => explore::status(self, forced_line, session),
            Mode::Remote => remote::status(self, session),
        };
        self.draw_with_status(status, surface, area, session);
        if let Mode::Remote = self.mode {
            surface.hotspots.has_text_to_copy = remote::friend(session).offer.is_some();
        }
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        match self.mode {
            Mode::Local { .. } => local::hints(self, session),
            Mode::Practice { .. } => practice::hints(self, session),
            Mode::Explore { .. } => explore::hints(self, session),
            Mode::Remote => remote::hints(self, session),
        }
    }

    fn context(&self, session: &Session) -> Context {
        match self.mode {
            Mode::Local { .. } => local::context(self, session),
            Mode::Practice { .. } => practice::context(self),
            Mode::Explore { .. } => explore::context(self),
            Mode::Remote => remote::context(self, session),
        }
    }

    fn board(&self, session: &Session) -> Option<Position> {
        Some(*self.series(session).round.game.position())
    }

    fn job(&self, session: &Session) -> Option<Job> {
        if let Some(job) = self.computer_job(session) {
            return Some(job);
        }
        if self.is_at_full_speed(session) {
            return None;
        }
        self.study_job(session)
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        match answer {
            Answer::Move(reply) => self.state.set_computer_choice(reply),
            Answer::Games { still_to_play, latest } => {
                self.add_batch(still_to_play, latest, session);
            }
            Answer::ForcedLine { from, moves } => {
                if let Mode::Explore { forced_line, .. } = &mut self.mode {
                    forced_line.set(from, moves);
                }
            }
            answer => self.pane.store_answer(answer, &mut self.mode.series_mut(session).round),
        }
    }

    fn deadline(&self, session: &Session) -> Option<Duration> {
        let deadlines = [self.computer_deadline(session), self.pane.deadline()];
        deadlines.into_iter().flatten().min()
    }

    fn wake(&mut self, session: &mut Session) {
        self.pane.advance(session.now);
        if self.computer_deadline(session).is_some_and(|due| due <= session.now) {
            self.let_the_computer_go_on(session);
        }
    }

    fn on_series_change(&mut self, change: Change, session: &mut Session) {
        if self.mode.is_scored() {
            self.follow_change(change, session);
        }
    }

    fn update_while_covered(&mut self, action: Action, session: &mut Session) {
        self.on_shared_action(action, session);
        session.notice = Some(self.state.describe_autoplay().into());
    }

    fn uncover(&mut self, session: &Session) {
        self.state.restart_delay(session.now);
    }

    fn leave(&mut self, session: &mut Session) {
        match self.mode {
            Mode::Local { .. } => self.save_on_leaving(session),
            Mode::Remote => session.close_link(),
            Mode::Practice { .. } | Mode::Explore { .. } => {}
        }
    }
}

#[cfg(test)]
impl GameScreen {
    pub const fn state(&self) -> &GameState {
        &self.state
    }

    pub fn round<'a>(&'a self, session: &'a Session) -> &'a crate::play::Round {
        &self.series(session).round
    }
}
