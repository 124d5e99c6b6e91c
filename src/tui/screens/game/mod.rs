//! The game screen: its `state` machine, the `play` that drives it, and its `view`. This file ties
//! them to the app, and keeps the computer's time.

mod forced_line;
mod play;
mod state;
mod view;

use std::time::Duration;

use ratatui::layout::Rect;

use super::table::{Replay, Tips};
use super::{Screen, Transition};
use crate::game::Position;
use crate::history::SavedGame;
use crate::players::Reply;
use crate::tui::drawing::Surface;
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::{Answer, Job, Round, Session, Speed};
use state::Wait;

pub use play::GameScreen;
pub use state::State;

impl GameScreen {
    /// The wait that is running now: for a computer's move, or on a result within a run.
    fn wait(&self) -> Option<Wait> {
        match &self.state {
            State::Turn { wait, .. }
                if self.setup.is_opponent(self.round.game.position().turn()) =>
            {
                Some(wait.clone())
            }
            State::Autoplay { wait, .. } => Some(Wait {
                choice: self.round.scripted_move().map(Reply::Move).or(wait.choice.clone()),
                ..*wait
            }),
            _ => None,
        }
    }

    /// Whether the next games are played many at a time, the way the simulator plays them.
    fn wants_batch(&self, session: &Session) -> bool {
        self.is_at_full_speed(session)
            && self.round.game.outcome().is_some()
            && !self.setup.thinks_slowly()
    }

    fn is_at_full_speed(&self, session: &Session) -> bool {
        session.speed == Speed::Max && matches!(self.state, State::Autoplay { .. })
    }
}

impl Screen for GameScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        self.act(action, session)
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        self.view(surface, area, session);
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        self.keys()
    }

    fn board(&self) -> Option<Position> {
        Some(*self.round.game.position())
    }

    fn context(&self) -> Context {
        match self.state {
            State::Prompt { .. } => Context::Prompt,
            _ if self.exploring().is_some() => Context::Exploring,
            _ if self.setup.people() > 0 || self.setup.rules.is_3x3() => Context::Playing,
            _ => Context::Watching,
        }
    }

    fn job(&self, session: &Session) -> Option<Job> {
        let game = &self.round.game;
        if self.wants_batch(session) {
            return Some(Job::Games(session.standings.batch(self.state.run().left())));
        }
        if game.outcome().is_none() && self.wait().is_some_and(|wait| wait.choice.is_none()) {
            let player = self.setup.players[game.position().turn()].clone();
            let roll = self.setup.roll(self.round.number, game.moves().len());
            return Some(Job::Move(game.clone(), player, roll));
        }
        let tips = self.tips.job(&game.position_at(self.shown_ply())).filter(|_| session.tips);
        let review = || game.outcome().and_then(|_| Replay::job(&self.round));
        let line = || self.exploring()?.job(game.position());
        tips.or_else(line).or_else(review).filter(|_| !self.is_at_full_speed(session))
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        match answer {
            Answer::Move(reply) => {
                if let Some(wait) = self.state.wait_mut() {
                    wait.choice = Some(reply);
                }
            }
            Answer::Games(rest, latest) => {
                let mut run = self.state.run();
                run.count(rest.score.games() - session.standings.score.games());
                for round in session.standings.absorb(rest, latest) {
                    self.replace_round(round, session);
                }
                self.state = State::autoplay(run, &self.round.game, session.now);
            }
            Answer::Tips(position, analysis) => self.tips = Tips(Some((position, analysis))),
            Answer::ForcedLine(position, moves) => {
                if let Some(line) = self.exploring_mut() {
                    line.0 = Some((position, moves));
                }
            }
            Answer::Review(review) => self.round.review = Some(review),
            _ => {}
        }
    }

    fn deadline(&self, session: &Session) -> Option<Duration> {
        let wait = self.wait().filter(|_| !self.wants_batch(session))?;
        match self.round.game.outcome() {
            Some(_) => Some(wait.since + session.speed.hold()),
            None => wait.choice.map(|_| wait.since + session.speed.pause()),
        }
    }

    fn wake(&mut self, session: &mut Session) {
        let run = self.state.run();
        let choice = self.wait().and_then(|wait| wait.choice);
        match choice.filter(|_| self.round.game.outcome().is_none()) {
            Some(reply) => self.play_choice(&reply, session),
            None => self.next_game(Some(run), session),
        }
    }

    /// The computer's pause starts again from the beginning.
    fn uncover(&mut self, session: &Session) {
        if let Some(wait) = self.state.wait_mut() {
            wait.since = session.now;
        }
    }

    fn unsaved_game(&self) -> Option<SavedGame> {
        let Round { game, assisted, practice, .. } = &self.round;
        let is_as_resumed =
            |old: &SavedGame| (old.game.moves(), old.assisted) == (game.moves(), *assisted);
        let is_unsaved = self.round.has_move_by_hand()
            && !practice
            && game.outcome().is_none()
            && !self.resumed.as_ref().is_some_and(is_as_resumed);
        is_unsaved.then(|| SavedGame::of(&self.round, &self.setup))
    }

    fn leave(&mut self, session: &mut Session) {
        self.put_away(session);
    }
}

#[cfg(test)]
impl GameScreen {
    pub fn parts(&self) -> (State, &crate::tui::model::Round) {
        (self.state.clone(), &self.round)
    }
}
