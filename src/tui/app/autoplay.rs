//! The autoplay state, and the timing of every move that a computer makes.

use std::time::Duration;

use super::{Action, App, Notice, Run, Screen, Speed, State};
use crate::game::Cell;

/// The computer thinks during the pause, and moves when both are over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub since: Duration,
    pub choice: Option<Cell>,
}

impl App {
    pub(super) fn on_autoplay(&mut self, action: Action) {
        match action {
            Action::Autoplay => self.proceed(false),
            Action::Continuous if self.run == Run::NONE => self.run = Run::Endless,
            Action::Continuous => {
                self.run = Run::NONE;
                self.proceed(true);
            }
            Action::Confirm | Action::Digit(_) | Action::Place(_) => {
                self.notice = Some(Notice::NotYourTurn)
            }
            _ => self.on_any_game(action),
        }
    }

    /// The wait that is running now: for a computer's move, or on a result in continuous play.
    pub(super) fn wait(&self) -> Option<Wait> {
        let (setup, mover) = (self.series.setup, self.series.round.game.position().turn());
        match (&self.state, self.screen()) {
            (State::Turn(turn), Screen::Turn) if setup.people() == 1 && !setup.is_person(mover) => {
                Some(turn.wait)
            }
            (State::Autoplay(wait), Screen::Autoplay) => Some(*wait),
            // Continuous play goes on behind the score view, so that its chart can be watched.
            (State::Autoplay(wait), Screen::Scores) if self.run != Run::NONE => Some(*wait),
            _ => None,
        }
    }

    pub(super) fn wait_mut(&mut self) -> Option<&mut Wait> {
        match &mut self.state {
            State::Turn(turn) => Some(&mut turn.wait),
            State::Autoplay(wait) => Some(wait),
            State::Welcome(_) | State::Prompt(_) => None,
        }
    }

    pub fn is_autoplaying(&self) -> bool {
        matches!(self.state, State::Autoplay(_)) && self.wait().is_some()
    }

    /// Whether two computers stand still.
    pub fn is_paused(&self) -> bool {
        matches!(self.state, State::Turn(_)) && self.series.setup.people() == 0
    }

    /// Whether games go by faster than a screen can show them.
    pub fn is_flat_out(&self) -> bool {
        self.speed == Speed::Max && self.is_autoplaying()
    }

    /// Whether the next games are played many at a time, the way the simulator plays them.
    pub(super) fn wants_batch(&self) -> bool {
        let finished = self.series.round.game.outcome().is_some();
        finished && self.is_flat_out() && self.series.setup.games_per_blink() > 1
    }

    /// When [`Self::wake`] next has something to do. An idle game has no deadline.
    pub fn deadline(&self) -> Option<Duration> {
        let wait = self.wait().filter(|_| !self.wants_batch())?;
        match self.series.round.game.outcome() {
            Some(_) => Some(wait.since + self.speed.hold()),
            None => wait.choice.map(|_| wait.since + self.speed.pause()),
        }
    }

    pub fn wake(&mut self, now: Duration) {
        self.now = now;
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        let setup = self.series.setup;
        let for_person = setup.is_person(self.series.round.game.position().turn());
        match self.wait().and_then(|wait| wait.choice) {
            Some(cell) => {
                self.series.round.assisted |= for_person;
                self.notice.take_if(|notice| *notice == Notice::NotYourTurn);
                self.play(cell, matches!(self.state, State::Autoplay(_)));
            }
            None => self.start_game(setup, true),
        }
    }
}
