//! The game screen: a table, a series, and an opponent who is here or on the link.
//!
//! `keys` turns an action into a step of the `state` machine or an act. `acts` applies each to the series,
//! and follows what changed. The `computer` and the `friend` bring the other side's.

mod acts;
mod computer;
mod forced_line;
mod friend;
mod hints;
mod keys;
mod news;
mod state;
mod suggestion;
mod view;

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::board_pane::BoardPane;
use super::{Screen, Start, Transition};
use crate::game::Position;
use crate::history::SavedGame;
use crate::net;
use crate::play::Series;
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::{Answer, Job, LinkEffect, Run, SCORED, Session};
use forced_line::ForcedLine;
use friend::Friend;

pub use state::State;

pub struct GameScreen {
    state: State,
    /// Its place among the session's open series.
    series: usize,
    table: BoardPane,
    friend: Option<Friend>,
    /// The history's line that this game was resumed from.
    resumed: Option<SavedGame>,
    /// Present when a person moves for both sides of a game under review.
    exploring: Option<ForcedLine>,
}

impl GameScreen {
    pub fn new(start: Start, session: &mut Session) -> Self {
        let (mut series, mut run) = (SCORED, None);
        let (mut friend, mut resumed, mut exploring) = (None, None, None);
        match start {
            Start::New(setup, autoplay) => {
                session.series.go_on_under(&setup);
                run = autoplay;
            }
            Start::Resume(listed) => {
                let saved = resumed.insert(session.saves.take_latest(*listed));
                let setup = session.setup_for(saved);
                session.series.go_on_under(&setup);
                session.series[SCORED].begin(saved.round());
            }
            Start::Practice(setup, start) => {
                series = session.series.open_practice(Series::practice(setup, *start));
            }
            Start::Explore(setup, start, line) => {
                exploring =
                    Some(ForcedLine((!line.is_empty()).then(|| (*start.game.position(), line))));
                series = session.series.open_practice(Series::practice(setup, *start));
            }
            Start::WithFriend(sitting, connection) => {
                session.series.replace(sitting.series().expect("it was checked as it was read"));
                friend = Some(Friend::new(*sitting, connection, session));
            }
        }
        let (state, table) =
            (State::Paused { run: Run::ONE }, BoardPane::new(session.series[series].setup.rules));
        let mut screen = Self { state, series, table, friend, resumed, exploring };
        screen.begin(run, session);
        screen.save_if_ended(session);
        screen
    }

    /// Tips would be unfair to a friend on another machine, until the game is over.
    fn shows_tips(&self, session: &Session) -> bool {
        session.settings.tips
            && (self.friend.is_none() || matches!(self.state, State::Prompt { .. }))
    }
}

impl Screen for GameScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        self.press(action, session)
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        self.view(surface, area, session);
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        self.keys(&session.series[self.series])
    }

    fn board(&self, session: &Session) -> Option<Position> {
        Some(*session.series[self.series].round.game.position())
    }

    fn context(&self, session: &Session) -> Context {
        let series = &session.series[self.series];
        match (&self.state, series.setup.friend()) {
            (State::Prompt { .. }, None) => Context::Prompt,
            (State::Prompt { .. }, Some(_)) => Context::FriendPrompt,
            (_, Some(friend)) if series.wanted_by(friend).is_some() => Context::Answering,
            (_, Some(_)) => Context::PlayingFriend,
            _ if self.exploring.is_some() => Context::Exploring,
            _ if series.setup.people() > 0 || series.setup.rules.is_3x3() => Context::Playing,
            _ => Context::Watching,
        }
    }

    fn job(&self, session: &Session) -> Option<Job> {
        let round = &session.series[self.series].round;
        let study = || {
            let line = || self.exploring.as_ref()?.job(round.game.position());
            let is_over = round.game.outcome().is_some();
            self.table.job(round, self.shows_tips(session), is_over).or_else(line)
        };
        self.computers_job(session).or_else(|| study().filter(|_| !self.is_at_full_speed(session)))
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        match (answer, self.state.wait_mut(), &mut self.exploring) {
            (Answer::Move(reply), Some(wait), _) => wait.choice = Some(reply),
            (Answer::ForcedLine(position, moves), _, Some(line)) => {
                line.0 = Some((position, moves))
            }
            (Answer::Games(rest, latest), ..) => {
                let mut run = self.state.run();
                run.count(session.series[self.series].absorb(rest, latest));
                self.autoplay(run, session);
            }
            (answer, ..) => self.table.answer(answer, &mut session.series[self.series].round),
        }
    }

    fn hear(&mut self, event: net::Event, session: &mut Session) -> Transition {
        let changes = self.friend.as_mut().map(|friend| friend.hear(event, session));
        changes.into_iter().flatten().for_each(|change| self.follow(change, session));
        Transition::Stay
    }

    fn sitting(&self, session: &Session) -> Option<net::RemoteMatch> {
        Some(self.friend.as_ref()?.sitting(&session.series[SCORED]))
    }

    fn news_for_the_screens_above(&self, session: &Session) -> Option<Line<'static>> {
        let (friend, series) = (self.friend.as_ref()?, &session.series[SCORED]);
        let game = &series.round.game;
        let turn = if series.setup.is_person(game.position().turn()) {
            ", and it is your move"
        } else {
            ""
        };
        let state = format!("Game {} is on{turn}. Esc goes back.", series.round.number);
        friend
            .news(series)
            .into_iter()
            .next()
            .or(game.outcome().is_none().then(|| Line::styled(state, theme::STRONG)))
    }

    fn question_before_leaving(&self, session: &Session) -> Option<String> {
        let series = &session.series[SCORED];
        self.friend.as_ref().filter(|friend| !friend.is_gone())?;
        Some(format!("{} is still in this game. Leave it?", news::subject(&series.setup)))
    }

    fn deadline(&self, session: &Session) -> Option<Duration> {
        self.computers_deadline(session).into_iter().chain(self.table.stroke.deadline()).min()
    }

    fn wake(&mut self, session: &mut Session) {
        self.table.stroke.advance(session.now);
        if self.computers_deadline(session).is_some_and(|due| due <= session.now) {
            self.let_the_computer_go_on(session);
        }
    }

    /// The computer's pause starts again from the beginning.
    fn uncover(&mut self, session: &Session) {
        if let Some(wait) = self.state.wait_mut() {
            wait.since = session.now;
        }
    }

    fn unsaved_game(&self, session: &Session) -> Option<SavedGame> {
        let Series { round, setup, .. } = &session.series[self.series];
        let is_as_resumed = |old: &SavedGame| {
            (old.game.moves(), old.assisted) == (round.game.moves(), round.assisted)
        };
        let is_unsaved = round.has_act_by_hand()
            && !round.practice
            && round.game.outcome().is_none()
            && !self.resumed.as_ref().is_some_and(is_as_resumed);
        is_unsaved.then(|| SavedGame::of(round, setup))
    }

    fn leave(&mut self, session: &mut Session) {
        match (self.unsaved_game(session), self.resumed.take()) {
            (Some(saved), _) => session.save(saved),
            (None, Some(unchanged)) => session.saves.remember(unchanged),
            (None, None) => {}
        }
        if self.series != SCORED {
            session.series.close_practice(self.series);
        } else if let Some(sitting) = self.sitting(session) {
            session.saves.remember_sitting(sitting);
            session.link(LinkEffect::Close);
        }
    }
}

#[cfg(test)]
impl GameScreen {
    pub fn parts<'a>(&self, session: &'a Session) -> (State, &'a crate::play::Round) {
        (self.state.clone(), &session.series[self.series].round)
    }
}
