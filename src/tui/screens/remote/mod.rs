//! A game with a friend on another machine. The `net` exchange holds the game. This screen gives it the
//! person's acts and the friend's messages, and keeps the score and the history in step with it.

mod view;

use ratatui::layout::Rect;

use super::table::{Replay, Tips};
use super::{Route, Screen, Transition};
use crate::game::{BySide, Mark, Position};
use crate::history::SavedGame;
use crate::net::{Act, ActNotAllowed, Code, Event, Exchange, Series};
use crate::play::Setup;
use crate::players::Player;
use crate::tui::drawing::{Surface, sentence};
use crate::tui::input::{Action, Context, Cursor, Debounce, Hint};
use crate::tui::model::{Answer, Job, LinkEffect, Round, Session};
use crate::tui::widgets::Scrolled;

pub struct RemoteScreen {
    exchange: Exchange,
    /// The exchange's view, and the game on its board as a round.
    series: Series,
    round: Round,
    is_saved: bool,
    setup: Setup,
    presence: Presence,
    /// On the host's side: the code by which the friend can come back.
    code: Option<Code>,
    cursor: Cursor,
    replay: Replay,
    tips: Tips,
    log: Scrolled,
}

#[derive(Clone, PartialEq, Eq)]
enum Presence {
    Here,
    Lost,
    /// With the reason, as a sentence.
    Gone(String),
}

impl RemoteScreen {
    pub fn new(exchange: Exchange, code: Option<Code>, session: &mut Session) -> Self {
        let (series, side) = (exchange.view(), exchange.side());
        let players =
            BySide::from_fn(|mark| if mark == side { Player::Human } else { Player::Remote });
        let setup = Setup { players, ..series.setup.clone() };
        session.standings.adopt(&setup);
        let (round, cursor) = (round_of(&series, side), Cursor(setup.rules.centre()));
        let (replay, presence) = (Replay::at_end(&round.game), Presence::Here);
        let mut screen = Self {
            exchange,
            series,
            round,
            is_saved: false,
            setup,
            presence,
            code,
            cursor,
            replay,
            tips: Tips::default(),
            log: Scrolled::default(),
        };
        screen.catch_up(session);
        screen
    }

    fn is_over(&self) -> bool {
        self.round.game.outcome().is_some()
    }

    fn is_asked(&self) -> bool {
        self.series.asks_undo == Some(self.exchange.side().other())
    }

    fn act(&mut self, act: Act, session: &mut Session) {
        if self.code.is_none() && matches!(self.presence, Presence::Gone(_)) {
            return;
        }
        match self.exchange.act(act) {
            Ok(message) => session.link(LinkEffect::Send(message)),
            Err(ActNotAllowed::Needless) => {}
            Err(ActNotAllowed::Illegal(illegal)) => {
                session.refuse(self.setup.rules.labels().refusal(illegal))
            }
            Err(denial @ ActNotAllowed::OutOfTurn) => session.refuse(denial),
            Err(denial) => session.warn(sentence(&denial.to_string())),
        }
        self.catch_up(session);
    }

    /// Brings the board, the score and the history up to the exchange.
    fn catch_up(&mut self, session: &mut Session) {
        let (old, side) =
            (std::mem::replace(&mut self.series, self.exchange.view()), self.exchange.side());
        if self.series.number != old.number {
            self.save(session);
            let finished = std::mem::replace(&mut self.round, round_of(&self.series, side));
            session.standings.add_to_log(finished);
            (self.is_saved, self.cursor) = (false, Cursor(self.setup.rules.centre()));
        } else if self.series.game.moves() != old.game.moves() {
            self.round.assisted |= !self.series.game.moves().starts_with(old.game.moves());
            (self.round.game, self.round.review) = (self.series.game.clone(), None);
            if self.is_over() {
                session.debounce = Debounce::Result(session.now);
            }
        }
        if self.series.changes != old.changes {
            (self.replay, self.log, session.notice) =
                (Replay::at_end(&self.round.game), Scrolled::default(), None);
        } else if old.asks_undo == Some(side) && self.series.asks_undo.is_none() {
            session.warn("Your friend said no to the undo.");
        } else if (old.asks_undo, old.wants_again)
            != (self.series.asks_undo, self.series.wants_again)
        {
            session.notice = None;
        }
        let settled = self.exchange.settled();
        session.standings.catch_up(&settled.results);
        if settled.number == self.round.number && settled.game.outcome().is_some() {
            self.save(session);
        }
    }

    /// Drops the notice, which would hide the news.
    fn set_presence(&mut self, presence: Presence, session: &mut Session) {
        session.notice.take_if(|_| presence != self.presence);
        self.presence = presence;
    }

    fn save(&mut self, session: &mut Session) {
        if let Some(saved) = self.unsaved_game() {
            session.save(saved);
        }
        self.is_saved = true;
    }
}

/// Its id follows from the series, so a guest who comes back goes on with the same game in its history.
fn round_of(series: &Series, side: Mark) -> Round {
    let mut round = Round::of(&series.setup, series.number, series.game.clone());
    round.id = series.setup.roll(series.number, side as usize).number() % crate::dice::IDS;
    round
}

impl Screen for RemoteScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        let position = *self.round.game.position();
        match (self.is_over(), action) {
            (_, Action::Back) => {
                return Transition::Open(Route::Welcome(Some(self.round.game.clone())));
            }
            (_, Action::Scores) => return Transition::Open(Route::Scores),
            (_, Action::Scroll(by)) => self.log.scroll(by, session.viewport),
            (false, Action::Move(way)) => self.cursor.step(&position, way),
            (false, Action::Point(cell)) => self.cursor = Cursor(cell),
            (false, Action::Confirm) => self.act(Act::Move(self.cursor.on(&position)), session),
            (false, Action::Place(cell)) => {
                self.cursor = Cursor(cell);
                self.act(Act::Move(cell), session);
            }
            (false, Action::Undo) => self.act(Act::AskUndo, session),
            (false, Action::Yes) => self.act(Act::AllowUndo, session),
            (false, Action::No) => self.act(Act::RefuseUndo, session),
            (false, Action::Tips) => session.warn("Tips are off until the game ends."),
            (_, Action::Autoplay | Action::Continuous) => {
                session.warn("Autoplay is off in a game with a friend.")
            }
            (true, Action::Undo) => session.warn("The game is over. Press x to explore it."),
            (true, Action::Tips) => session.tips = !session.tips,
            (true, Action::Yes | Action::Confirm) => {
                session.debounce = Debounce::answered(action, session.now);
                self.act(Act::Again, session);
            }
            (true, Action::No) => {
                session.debounce = Debounce::answered(action, session.now);
                return Transition::Open(Route::FinalScores);
            }
            (true, Action::Place(_)) => self.replay = Replay::at_end(&self.round.game),
            (true, _) => {
                self.log = Scrolled::default();
                return self.replay.act(action, &self.round, || {
                    session.setup_for(&SavedGame::of(&self.round, &self.setup))
                });
            }
            (false, _) => {}
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        self.view(surface, area, session);
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        use crate::tui::input::keymap::*;
        let own: &[Hint] = match self.is_over() {
            false => &[(ENTER, "place"), (ARROWS, "move"), (UNDO, "ask to undo")],
            true => &[(UP_DOWN, "mistakes"), (SIDEWAYS, "review"), (EXPLORE, "explore")],
        };
        [own, &[(SCORES, "scores"), (BACK, "menu")]].concat()
    }

    fn context(&self) -> Context {
        match (self.is_over(), self.is_asked()) {
            (true, _) => Context::RemotePrompt,
            (false, true) => Context::Answering,
            (false, false) => Context::Remote,
        }
    }

    fn board(&self) -> Option<Position> {
        Some(*self.round.game.position())
    }

    fn job(&self, session: &Session) -> Option<Job> {
        let tips = || {
            self.tips.job(&self.round.game.position_at(self.replay.ply)).filter(|_| session.tips)
        };
        self.is_over().then(|| tips().or_else(|| Replay::job(&self.round))).flatten()
    }

    fn answer(&mut self, answer: Answer, _: &mut Session) {
        match answer {
            Answer::Tips(position, analysis) => self.tips = Tips(Some((position, analysis))),
            Answer::Review(review) => self.round.review = Some(review),
            _ => {}
        }
    }

    fn hear(&mut self, event: Event, session: &mut Session) -> Transition {
        let is_gone = matches!(self.presence, Presence::Gone(_));
        match event {
            Event::Arrived => {
                self.set_presence(Presence::Here, session);
                session.link(LinkEffect::Send(self.exchange.welcome()));
            }
            // What was on its way from a side that has been dismissed no longer counts.
            Event::Message(_) | Event::Lost | Event::Left if is_gone => {}
            Event::Message(message) => match self.exchange.receive(message) {
                Ok(replies) => {
                    self.set_presence(Presence::Here, session);
                    replies.into_iter().for_each(|reply| session.link(LinkEffect::Send(reply)));
                    self.catch_up(session);
                }
                Err(breach) => {
                    self.set_presence(Presence::Gone(breach.to_string()), session);
                    session.link(if self.code.is_some() {
                        LinkEffect::Dismiss
                    } else {
                        LinkEffect::Close
                    });
                }
            },
            Event::Lost => self.set_presence(Presence::Lost, session),
            Event::Left => {
                self.set_presence(Presence::Gone("Your friend has left.".into()), session)
            }
            Event::Failed(_) => self.set_presence(
                Presence::Gone("Your friend is no longer hosting this game.".into()),
                session,
            ),
            Event::Listening(_) => {}
        }
        Transition::Stay
    }

    fn unsaved_game(&self) -> Option<SavedGame> {
        (!self.is_saved && !self.round.game.moves().is_empty())
            .then(|| SavedGame::of(&self.round, &self.setup))
    }

    fn leave(&mut self, session: &mut Session) {
        self.save(session);
        session.link(LinkEffect::Close);
    }
}
