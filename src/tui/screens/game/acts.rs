//! The one path of every act: into the series, at once or when the host confirms it, and from there to
//! the history and the state machine.

use std::borrow::Cow;

use super::{GameScreen, State};
use crate::history::SavedGame;
use crate::play::{Act, ActNotAllowed, Change, Proposal, Series};
use crate::tui::drawing::sentence;
use crate::tui::input::Debounce;
use crate::tui::model::{Run, Session, Speed};
use crate::tui::screens::board_pane::{BoardPane, Stroke};

impl GameScreen {
    /// An act of a person at this keyboard.
    pub(super) fn submit(&mut self, act: Act, session: &mut Session) {
        let series = &mut session.series[self.series];
        let labels = series.setup.rules.screen_labels();
        let by = series.setup.own_side().unwrap_or(series.round.game.position().turn());
        let changes = match &mut self.friend {
            Some(friend) => friend.submit(act, session),
            None => series.apply(by, act).map(|change| vec![change]),
        };
        match changes {
            Ok(changes) => {
                // A move by hand ends the run that was paused.
                if let (Act::Move(_), State::Turn { paused, .. }) = (act, &mut self.state) {
                    *paused = Run::ONE;
                }
                changes.into_iter().for_each(|change| self.follow(change, session));
            }
            Err(ActNotAllowed::Needless) => {}
            Err(ActNotAllowed::Illegal(illegal)) => session.refuse(labels.refusal(illegal)),
            Err(ActNotAllowed::OutOfTurn) if self.friend.is_some() => {
                session.refuse("it is your friend's turn")
            }
            Err(ActNotAllowed::OutOfTurn) => session.refuse("wait for the reply"),
            Err(why) => session.warn(sentence(&why.to_string())),
        }
    }

    /// The series as it is drawn: with this side's acts, even those that the host has yet to confirm.
    pub(super) fn shown<'a>(&self, series: &'a Series) -> Cow<'a, Series> {
        self.friend.as_ref().map_or(Cow::Borrowed(series), |friend| friend.exchange.foresee(series))
    }

    /// Brings the table, the history and the state up to a change in the series.
    pub(super) fn follow(&mut self, change: Change, session: &mut Session) {
        let (mut run, is_autoplay) =
            (self.state.run(), matches!(self.state, State::Autoplay { .. }));
        // A notice such as "wait for the reply" no longer holds, and would hide the news.
        session.notice.take_if(|_| !is_autoplay);
        let series = &mut session.series[self.series];
        match change {
            Change::Said => return,
            Change::Began => {
                self.table = BoardPane::new(series.setup.rules);
                return self.begin(None, session);
            }
            Change::Moved | Change::Ended => {
                series.round.assisted |= session.settings.tips && self.friend.is_none()
            }
        }
        if !is_autoplay {
            self.table.follow_the_game();
        }
        if change == Change::Ended {
            let has_line = !series.round.game.position().line_ends().is_empty();
            if has_line && !matches!(session.settings.speed, Speed::Fast | Speed::Max) {
                self.table.stroke = Stroke::begun(session.now);
            }

            self.save_if_ended(session);
            run.count(is_autoplay.into());
            session.debounce =
                if is_autoplay { session.debounce } else { Debounce::Result(session.now) };
        }
        if is_autoplay { self.autoplay(run, session) } else { self.by_hand(run, session) }
    }

    /// The line that a game was resumed from must not be offered again, even if autoplay has replaced
    /// every move that a person made.
    pub(super) fn save_if_ended(&mut self, session: &mut Session) {
        let Series { round, setup, .. } = &session.series[self.series];
        if round.game.outcome().is_some()
            && !round.practice
            && (self.resumed.take().is_some() || round.has_act_by_hand())
        {
            session.save(SavedGame::of(round, setup));
        }
    }

    pub(super) fn next_game(&mut self, run: Option<Run>, session: &mut Session) {
        self.submit(Act::Want(Proposal::AnotherGame), session);
        run.into_iter().for_each(|run| self.autoplay(run, session));
    }

    /// Two computers start by themselves.
    pub(super) fn begin(&mut self, run: Option<Run>, session: &Session) {
        match run.or((session.series[self.series].setup.people() == 0).then_some(Run::ONE)) {
            Some(run) => self.autoplay(run, session),
            None => self.by_hand(Run::ONE, session),
        }
    }

    pub(super) fn autoplay(&mut self, run: Run, session: &Session) {
        self.state = State::autoplay(run, &session.series[self.series], session.now);
    }

    pub(super) fn by_hand(&mut self, paused: Run, session: &Session) {
        self.state = State::by_hand(paused, &session.series[self.series], session.now);
    }
}
