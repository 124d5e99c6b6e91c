//! The one path of every act. It goes into the series, at once or when the host confirms it, and the
//! change that it makes there goes on to the board, the history and the state machine.

use super::{GameScreen, GameState, Mode};
use crate::play::{Act, ActNotAllowed, Change, Proposal};
use crate::tui::drawing::as_sentence;
use crate::tui::input::Debounce;
use crate::tui::model::{AutoplayRun, Session, Speed};
use crate::tui::screens::board_pane::{BoardPane, StrikeAnimation};

impl GameScreen {
    /// Plays an act of a person at this keyboard, or tells them why it is not allowed.
    pub(super) fn submit(&mut self, act: Act, session: &mut Session) {
        let changes = match self.apply(act, session) {
            Ok(changes) => changes,
            Err(why) => return self.explain_refusal(why, session),
        };
        // A move by hand calls off the run that was paused.
        if let Act::Move(_) = act
            && let GameState::Turn { paused_run, .. } = &mut self.state
        {
            *paused_run = AutoplayRun::ONE;
        }
        for change in changes {
            self.follow_change(change, session);
        }
    }

    fn apply(&mut self, act: Act, session: &mut Session) -> Result<Vec<Change>, ActNotAllowed> {
        if let Mode::Remote = self.mode {
            return session.act_in_remote_match(act);
        }
        let series = self.mode.series_mut(session);
        // Where two people share the keyboard, the act is that of the side to move.
        let side = series.setup.own_side().unwrap_or(series.round.game.position().turn());
        let change = series.apply(side, act)?;
        Ok(vec![change])
    }

    fn explain_refusal(&self, why: ActNotAllowed, session: &mut Session) {
        match why {
            ActNotAllowed::Needless => {}
            ActNotAllowed::Illegal(illegal) => {
                let labels = self.series(session).setup.rules.screen_labels();
                session.refuse_move(labels.explain_illegal_move(illegal));
            }
            ActNotAllowed::OutOfTurn => session.refuse_move(match self.mode {
                Mode::Remote => "it is your friend's turn",
                _ => "wait for the reply",
            }),
            _ => session.warn(as_sentence(&why.to_string())),
        }
    }

    /// Brings the board, the history and the state up to a change in the series.
    pub(super) fn follow_change(&mut self, change: Change, session: &mut Session) {
        // A notice such as "wait for the reply" no longer holds, and would hide what has happened.
        if !self.state.is_autoplay() {
            session.notice = None;
        }
        match change {
            Change::WantedOrRefused => {}
            Change::Began => {
                self.pane = BoardPane::new(self.series(session).setup.rules);
                self.start_game(session);
            }
            Change::Moved => self.follow_move(0, session),
            Change::Ended => {
                self.mark_the_result(session);
                self.follow_move(1, session);
                self.save_finished_game(session);
            }
        }
        self.update_draft(session);
    }

    /// Goes on after a move, by which so many games have been finished.
    fn follow_move(&mut self, games_finished: u64, session: &mut Session) {
        // Tips are not shown during a game with a friend, so there they are no help.
        let tips_helped = session.settings.tips && !matches!(self.mode, Mode::Remote);
        if tips_helped {
            self.mode.series_mut(session).round.assisted = true;
        }
        let run = self.state.run();
        if self.state.is_autoplay() {
            self.start_autoplay(run.after(games_finished), session);
        } else {
            self.pane.follow_the_game();
            self.stop_autoplay(run, session);
        }
    }

    /// Begins the stroke through the winning line, and guards the prompt against a key pressed by reflex.
    fn mark_the_result(&mut self, session: &mut Session) {
        let has_line = !self.series(session).round.game.position().line_ends().is_empty();
        let has_time_for_stroke = matches!(session.settings.speed, Speed::Slow | Speed::Normal);
        if has_line && has_time_for_stroke {
            self.pane.strike_animation = StrikeAnimation::starting_at(session.now);
        }
        if !self.state.is_autoplay() {
            session.debounce = Debounce::GameEnded(session.now);
        }
    }

    /// Sets the state for a game that has just been put on the board. Two computers start by themselves.
    pub(super) fn start_game(&mut self, session: &Session) {
        if self.series(session).setup.people_count() == 0 {
            self.start_autoplay(AutoplayRun::ONE, session);
        } else {
            self.stop_autoplay(AutoplayRun::ONE, session);
        }
    }

    /// Asks for another game. At one keyboard it begins at once.
    pub(super) fn next_game(&mut self, session: &mut Session) {
        self.submit(Act::Want(Proposal::AnotherGame), session);
    }

    /// Begins another game with autoplay on.
    pub(super) fn autoplay_next_game(&mut self, run: AutoplayRun, session: &mut Session) {
        self.next_game(session);
        self.start_autoplay(run, session);
    }

    pub(super) fn start_autoplay(&mut self, run: AutoplayRun, session: &Session) {
        self.state = GameState::with_autoplay(run, self.series(session), session.now);
    }

    pub(super) fn stop_autoplay(&mut self, paused_run: AutoplayRun, session: &Session) {
        self.state = GameState::without_autoplay(paused_run, self.series(session), session.now);
    }
}
