//! The computer's part: asking for its moves, and playing them at the chosen pace.

use std::time::Duration;

use super::state::MoveDelay;
use super::{GameScreen, GameState, Mode};
use crate::game::Game;
use crate::play::{GamesToPlay, Series};
use crate::players::Reply;
use crate::tui::model::{Job, Session, Speed};

impl GameScreen {
    pub(super) fn is_at_full_speed(&self, session: &Session) -> bool {
        session.settings.speed == Speed::Max && self.state.is_autoplay()
    }

    /// Returns the job that finds a computer's next move, or that plays the next games.
    pub(super) fn computer_job(&self, session: &Session) -> Option<Job> {
        let series = self.series(session);
        if self.wants_batch(session) {
            return Some(Job::Games(series.next_batch(self.state.run().games_left())));
        }
        let Series { round, setup, .. } = series;
        let delay = self.running_delay(series)?;
        if delay.choice.is_some() || round.game.outcome().is_some() {
            return None;
        }
        Some(Job::Move {
            game: round.game.clone(),
            player: setup.players[round.game.position().turn()].clone(),
            roll: setup.roll(round.number, round.game.moves().len()),
        })
    }

    /// Returns when the computer plays the move that it has chosen, or begins the run's next game.
    pub(super) fn computer_deadline(&self, session: &Session) -> Option<Duration> {
        if self.wants_batch(session) {
            return None;
        }
        let series = self.series(session);
        let speed = session.settings.speed;
        let delay = self.running_delay(series)?;
        if series.round.game.outcome().is_some() {
            Some(delay.since + speed.delay_on_result())
        } else if delay.choice.is_some() {
            Some(delay.since + speed.delay_before_move())
        } else {
            None
        }
    }

    /// Plays the move that the computer has chosen or, after a result, begins the run's next game.
    pub(super) fn let_the_computer_go_on(&mut self, session: &mut Session) {
        let series = self.series(session);
        if series.round.game.outcome().is_some() {
            self.autoplay_next_game(self.state.run(), session);
            return;
        }
        if let Some(MoveDelay { choice: Some(reply), .. }) = self.running_delay(series) {
            let change = self.mode.series_mut(session).apply_reply(&reply);
            self.follow_change(change, session);
        }
    }

    /// Adds the games that the worker has played to the score and the log.
    pub(super) fn add_batch(
        &mut self,
        still_to_play: GamesToPlay,
        latest: Vec<(u64, Game)>,
        session: &mut Session,
    ) {
        let played = self.mode.series_mut(session).finish_batch(still_to_play, latest);
        self.start_autoplay(self.state.run().after(played), session);
    }

    /// Returns the delay that is running now: before a computer's move, or on a result within a run.
    fn running_delay(&self, series: &Series) -> Option<MoveDelay> {
        if let Mode::Remote = self.mode {
            return None;
        }
        let Series { round, setup, .. } = series;
        match &self.state {
            GameState::Turn { delay, .. } if setup.is_opponent(round.game.position().turn()) => {
                Some(delay.clone())
            }
            // With Python's generator the game is dealt in advance, so no job need choose its moves.
            GameState::Autoplay { delay, .. } => match round.scripted_move() {
                Some(cell) => {
                    Some(MoveDelay { since: delay.since, choice: Some(Reply::Move(cell)) })
                }
                None => Some(delay.clone()),
            },
            _ => None,
        }
    }

    /// Says whether the next games are played many at a time, the way the simulator plays them.
    fn wants_batch(&self, session: &Session) -> bool {
        let Series { round, setup, .. } = self.series(session);
        let is_between_games = round.game.outcome().is_some();
        self.is_at_full_speed(session) && is_between_games && !setup.thinks_slowly()
    }
}
