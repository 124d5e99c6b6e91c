//! Getting two machines together: typing a code, waiting for a friend, or joining one.

use itertools::Itertools;
use ratatui::prelude::*;

use super::{Route, Screen, Start, Transition};
use crate::dice::fresh_seed;
use crate::net::{Code, Event, Exchange, Message, Role};
use crate::play::{Series, Setup};
use crate::tui::drawing::{Surface, sentence, theme, wrap_lines};
use crate::tui::input::{Action, Context, Hint, keymap};
use crate::tui::model::{Effect, LinkEffect, Session};

/// Room for the whole command, with the longest of names.
const LONGEST_CODE: usize = 300;
const OTHER_ADDRESSES: usize = 3;

pub struct LobbyScreen {
    stage: Stage,
    typed: String,
    /// Then a failure ends the program.
    is_from_command_line: bool,
}

enum Stage {
    Choosing,
    /// With its codes, once it listens.
    Hosting(Vec<Code>),
    Joining(Code),
    /// The link now belongs to the game.
    Done,
}

impl LobbyScreen {
    pub fn new(role: Option<Role>, session: &mut Session) -> Self {
        let mut screen = Self {
            stage: Stage::Choosing,
            typed: String::new(),
            is_from_command_line: role.is_some(),
        };
        if let Some(role) = role {
            screen.open(role, session);
        }
        screen
    }

    fn open(&mut self, role: Role, session: &mut Session) {
        self.stage = match &role {
            Role::Host { .. } => Stage::Hosting(Vec::new()),
            Role::Guest(code) => Stage::Joining(code.clone()),
        };
        session.link(LinkEffect::Open(role));
    }

    fn fail(&mut self, why: String, session: &mut Session) {
        self.leave(session);
        let why = if matches!(self.stage, Stage::Joining(_)) {
            format!("cannot join: {why}")
        } else {
            why
        };
        self.stage = Stage::Choosing;
        if self.is_from_command_line {
            session.effects.push(Effect::Fail(why));
        } else {
            session.warn(sentence(&why));
        }
    }

    fn start(&mut self, series: Series, code: Option<Code>) -> Transition {
        self.stage = Stage::Done;
        Transition::Replace(Route::Game(Start::WithFriend(series.into(), code)))
    }

    fn lines(&self, session: &Session, width: u16) -> Vec<Line<'static>> {
        let (rules, gap) = (session.settings.setup.rules, Line::default);
        let faint = |text: String| Line::styled(text, theme::FAINT);
        match &self.stage {
            Stage::Choosing | Stage::Done => {
                let end = self.typed.len().saturating_sub(usize::from(width) - 8);
                vec![
                    format!("To host a game of {rules}, press Enter.").into(),
                    gap(),
                    "To join, type or paste your friend's code.".into(),
                    Line::styled(format!("Code: {}_", &self.typed[end..]), theme::STRONG),
                ]
            }
            Stage::Hosting(codes) => {
                let Some((code, others)) = codes.split_first() else { return Vec::new() };
                let others = others.iter().take(OTHER_ADDRESSES).map(Code::address).join(", ");
                let mut lines = vec![
                    format!("Waiting for your friend, to play {rules}. They type:").into(),
                    gap(),
                    Line::styled(format!("tictactoe join {code}"), theme::STRONG),
                    gap(),
                ];
                lines.extend(
                    (!others.is_empty()).then(|| faint(format!("Other addresses: {others}"))),
                );
                lines
            }
            Stage::Joining(code) => vec![format!("Joining {}...", code.address()).into()],
        }
    }
}

impl Screen for LobbyScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match (&self.stage, action) {
            (_, Action::Back) => return Transition::Close,
            (Stage::Choosing, Action::Type(character @ ' '..='~'))
                if self.typed.len() < LONGEST_CODE =>
            {
                self.typed.push(character)
            }
            (Stage::Choosing, Action::Erase) => _ = self.typed.pop(),
            (Stage::Choosing, Action::Confirm) if self.typed.trim().is_empty() => {
                self.open(Role::Host { port: None, address: None }, session)
            }
            (Stage::Choosing, Action::Confirm) => match self.typed.parse() {
                Ok(code) => self.open(Role::Guest(code), session),
                Err(why) => session.warn(sentence(why)),
            },
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let mut lines = vec![Line::styled("Two machines", theme::STRONG), Line::default()];
        lines.extend(self.lines(session, area.width));
        let rows = wrap_lines(&lines, area.width);
        // Above the middle, which leaves the foot for a notice.
        let above = area.height.saturating_sub(rows.len() as u16 + 4) / 2;
        surface.render(
            Text::from(rows).centered(),
            Rect { y: area.y + above, height: area.height - above, ..area },
        );
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        let enter = if self.typed.trim().is_empty() { "host" } else { "join" };
        let enter = matches!(self.stage, Stage::Choosing).then_some((keymap::ENTER, enter));
        enter.into_iter().chain([(keymap::BACK, "menu")]).collect()
    }

    fn context(&self, _: &Session) -> Context {
        if matches!(self.stage, Stage::Choosing) { Context::Typing } else { Context::Waiting }
    }

    fn hear(&mut self, event: Event, session: &mut Session) -> Transition {
        match (event, &self.stage) {
            (Event::Listening(codes), _) => self.stage = Stage::Hosting(codes),
            (Event::Failed(why), _) => self.fail(why, session),
            (Event::Arrived, Stage::Hosting(codes)) => {
                let Setup { rules, first, .. } = session.settings.setup;
                let series = Series::shared(rules, first, fresh_seed(), Exchange::HOST);
                session.link(LinkEffect::Send(Exchange::welcome(&series)));
                session.effects.push(Effect::Bell);
                return self.start(series, codes.first().cloned());
            }
            (Event::Message(Message::Welcome { state, .. }), Stage::Joining(_)) => {
                match Series::from_snapshot(&state, Exchange::GUEST) {
                    Some(series) => return self.start(series, None),
                    None => self.fail(
                        "the host's game breaks the rules. Ask your friend to host again".into(),
                        session,
                    ),
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    fn leave(&mut self, session: &mut Session) {
        if !matches!(self.stage, Stage::Done) {
            session.link(LinkEffect::Close);
        }
    }
}
