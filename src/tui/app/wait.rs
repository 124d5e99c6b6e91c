//! Timing: the pause before a computer's move, and the hold on a result in continuous play.

use std::time::Duration;

use super::{App, Notice, Run, Screen, State};
use crate::game::Cell;

/// The computer thinks during the pause, and moves when both are over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub since: Duration,
    pub choice: Option<Cell>,
}

impl App {
    /// The wait that is running now: for a computer's move, or on a result in continuous play.
    pub(super) fn wait(&self) -> Option<Wait> {
        let (setup, mover) = (self.series.setup, self.series.round.game.position().turn());
        match (&self.state, self.screen()) {
            (State::Turn(turn), Screen::Turn) if setup.is_opponent(mover) => Some(turn.wait),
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
                let before = self.state;
                self.play(cell, matches!(before, State::Autoplay(_)));
                // Half of a number must not be lost, or the other half would name the wrong cell.
                if let (State::Turn(before), State::Turn(turn)) = (before, &mut self.state) {
                    turn.typed = before.typed;
                }
            }
            None => self.start_game(setup, true),
        }
    }
}
