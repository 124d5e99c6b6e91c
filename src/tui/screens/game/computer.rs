//! The computer's part: asking for its moves, and playing them at the chosen pace.

use std::time::Duration;

use super::state::Wait;
use super::{GameScreen, State};
use crate::play::Series;
use crate::players::Reply;
use crate::tui::model::{Job, Session, Speed};

impl GameScreen {
    /// The wait that is running now: for a computer's move, or on a result within a run.
    fn wait(&self, Series { round, setup, .. }: &Series) -> Option<Wait> {
        match &self.state {
            State::Turn { wait, .. }
                if self.friend.is_none() && setup.is_opponent(round.game.position().turn()) =>
            {
                Some(wait.clone())
            }
            State::Autoplay { wait, .. } => Some(Wait {
                choice: round.scripted_move().map(Reply::Move).or(wait.choice.clone()),
                ..*wait
            }),
            _ => None,
        }
    }

    pub(super) fn is_at_full_speed(&self, session: &Session) -> bool {
        session.settings.speed == Speed::Max && matches!(self.state, State::Autoplay { .. })
    }

    /// Whether the next games are played many at a time, the way the simulator plays them.
    fn wants_batch(&self, session: &Session) -> bool {
        let Series { round, setup, .. } = &session.series[self.series];
        self.is_at_full_speed(session) && round.game.outcome().is_some() && !setup.thinks_slowly()
    }

    pub(super) fn computers_job(&self, session: &Session) -> Option<Job> {
        let series @ Series { round, setup, .. } = &session.series[self.series];
        if self.wants_batch(session) {
            return Some(Job::Games(series.batch(self.state.run().left())));
        }
        self.wait(series).filter(|wait| wait.choice.is_none() && round.game.outcome().is_none())?;
        let player = setup.players[round.game.position().turn()].clone();
        Some(Job::Move(
            round.game.clone(),
            player,
            setup.roll(round.number, round.game.moves().len()),
        ))
    }

    pub(super) fn computers_deadline(&self, session: &Session) -> Option<Duration> {
        let (series, speed) = (&session.series[self.series], session.settings.speed);
        let wait = self.wait(series).filter(|_| !self.wants_batch(session))?;
        match series.round.game.outcome() {
            Some(_) => Some(wait.since + speed.hold()),
            None => wait.choice.map(|_| wait.since + speed.pause()),
        }
    }

    /// Plays the move that it has chosen or, after a result, begins the run's next game.
    pub(super) fn let_the_computer_go_on(&mut self, session: &mut Session) {
        let series = &mut session.series[self.series];
        let choice = self.wait(series).and_then(|wait| wait.choice);
        match choice.filter(|_| series.round.game.outcome().is_none()) {
            Some(reply) => {
                let change = series.advance(&reply);
                self.follow(change, session);
            }
            None => self.next_game(Some(self.state.run()), session),
        }
    }
}
