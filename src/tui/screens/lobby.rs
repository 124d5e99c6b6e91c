//! Getting two machines together: typing a code, waiting for a friend, or joining one.

use ratatui::prelude::*;

use super::{Route, Screen, Start, Transition};
use crate::dice::fresh_seed;
use crate::game::{BySide, Mark};
use crate::net::{
    Endpoint, Event, Exchange, Hosting, Invitation, Joining, Key, Message, Offer, RemoteMatch, Role,
};
use crate::play::{Series, Setup};
use crate::players::Name;
use crate::tui::drawing::{Surface, sentence, theme, wrap_lines};
use crate::tui::input::{Action, Context, Hint, keymap};
use crate::tui::model::{Effect, LinkEffect, Session, SittingOffer};
use crate::tui::widgets::offer;

/// Room for the whole command, with the longest of names.
const LONGEST_CODE: usize = 300;

pub struct LobbyScreen {
    stage: Stage,
    typed: String,
    /// Then a failure ends the program.
    is_from_command_line: bool,
}

enum Stage {
    Choosing,
    /// With what the link has said so far.
    Hosting(Endpoint, Option<Offer>),
    /// With the connection and its key, once the host has let this side in.
    Joining(Joining, Option<(u64, Key)>),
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
        match role {
            Some(Role::Host(hosting)) => screen.host(hosting, session),
            Some(Role::Guest(joining)) => screen.join(joining.invitation, session),
            None => {}
        }
        screen
    }

    fn host(&mut self, hosting: Hosting, session: &mut Session) {
        self.stage =
            Stage::Hosting(Endpoint::Host { port: 0, address: hosting.address, number: 0 }, None);
        session.link(LinkEffect::Open(Role::Host(hosting)));
    }

    /// A code that this side has used before is spent, and its sitting has the key.
    fn join(&mut self, invitation: Invitation, session: &mut Session) {
        let is_it = |sitting: &&RemoteMatch| matches!(&sitting.place, Endpoint::Guest(old) if old.code == invitation.code);
        let earlier = session.saves.sittings.iter().find(is_it);
        let name = match earlier.filter(|_| own_name(session).is_empty()) {
            Some(earlier) => earlier.names[Exchange::GUEST as usize].clone(),
            None => own_name(session),
        };
        let joining =
            Joining { key: earlier.map(|sitting| sitting.key), invitation, name, waits: false };
        self.stage = Stage::Joining(joining.clone(), None);
        session.link(LinkEffect::Open(Role::Guest(joining)));
    }

    fn fail(&mut self, why: &str, session: &mut Session) {
        self.leave(session);
        let why = if matches!(self.stage, Stage::Joining(..)) {
            format!("cannot join: {why}")
        } else {
            why.into()
        };
        self.stage = Stage::Choosing;
        if self.is_from_command_line {
            session.effects.push(Effect::Fail(why));
        } else {
            session.warn(sentence(&why));
        }
    }

    fn start(&mut self, sitting: RemoteMatch, connection: u64) -> Transition {
        self.stage = Stage::Done;
        Transition::Replace(Route::Game(Start::WithFriend(sitting.into(), Some(connection))))
    }

    /// Each with whether it is kept in a window that cannot hold them all.
    fn lines(&self, session: &Session, width: u16) -> Vec<(Line<'static>, bool)> {
        let (rules, gap) = (session.settings.setup.rules, || (Line::default(), false));
        let (plain, strong) =
            (|text: String| (text.into(), true), |text| (Line::styled(text, theme::STRONG), true));
        let mut lines = vec![(Line::styled("Two machines", theme::STRONG), false), gap()];
        match &self.stage {
            Stage::Choosing | Stage::Done => {
                let end = self.typed.len().saturating_sub(usize::from(width) - 8);
                lines.extend([
                    plain(format!("To host a game of {rules}, press Enter.")),
                    gap(),
                    plain("To join, type or paste your friend's code.".into()),
                    strong(format!("Code: {}_", &self.typed[end..])),
                ]);
            }
            Stage::Hosting(_, None) => {}
            Stage::Hosting(_, Some(offered)) => {
                let waiting = format!("Waiting for your friend, to play {rules}.");
                lines.extend([(offer::alarm(offered).unwrap_or(waiting.into()), true), gap()]);
                let places: &[_] = if offered.is_findable {
                    &["On this network they type", "From anywhere else"]
                } else {
                    &["They type"]
                };
                for (place, command) in places.iter().zip(offer::commands(offered)) {
                    lines.extend([
                        (Line::styled(format!("{place}:"), theme::FAINT), true),
                        strong(command),
                        gap(),
                    ]);
                }
                lines.extend(offer::footnote(offered).map(|line| (line, true)));
                if session.saves.sitting_offer == SittingOffer::First {
                    lines.push(plain(
                        "This is a new sitting. To go on with your last one, press Esc, then r."
                            .into(),
                    ));
                }
            }
            Stage::Joining(Joining { invitation, .. }, _) => {
                lines.push(plain(match &invitation.address {
                    Some(address) => format!("Joining {address}..."),
                    None => "Looking for your friend on this network...".into(),
                }))
            }
        }
        lines
    }
}

/// The first of the names that were given.
fn own_name(session: &Session) -> Name {
    session.settings.setup.names[Mark::X].clone()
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
                self.host(Hosting::default(), session)
            }
            (Stage::Choosing, Action::Confirm) => match self.typed.parse() {
                Ok(invitation) => self.join(invitation, session),
                Err(why) => session.warn(sentence(why)),
            },
            (Stage::Hosting(..), Action::NewCode) => session.link(LinkEffect::OfferANewCode),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let lines = self.lines(session, area.width);
        let wrapped = |all: bool| {
            let kept = lines.iter().filter(|&&(_, is_needed)| all || is_needed);
            wrap_lines(&Vec::from_iter(kept.map(|(line, _)| line.clone())), area.width)
        };
        let rows = Some(wrapped(true))
            .filter(|rows| rows.len() <= area.height.into())
            .unwrap_or_else(|| wrapped(false));
        // Above the middle, which leaves the foot for a notice.
        let above = area.height.saturating_sub(rows.len() as u16 + 4) / 2;
        let is_code =
            |row: &Line| row.style == theme::STRONG && row.to_string().contains([':', '-']);
        surface.hotspots.selection = rows
            .iter()
            .zip(area.y + above..)
            .find(|(row, _)| is_code(row))
            .map(|(row, y)| Position::new((area.width + row.width() as u16) / 2 - 1, y));
        surface.render(
            Text::from(rows).centered(),
            Rect { y: area.y + above, height: area.height - above, ..area },
        );
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        let own = match self.stage {
            Stage::Choosing => {
                Some((keymap::ENTER, if self.typed.trim().is_empty() { "host" } else { "join" }))
            }
            Stage::Hosting(..) => Some((keymap::NEW_CODE, "new code")),
            Stage::Joining(..) | Stage::Done => None,
        };
        own.into_iter().chain([(keymap::BACK, "menu")]).collect()
    }

    fn context(&self, _: &Session) -> Context {
        if matches!(self.stage, Stage::Choosing) { Context::Typing } else { Context::Waiting }
    }

    fn hear(&mut self, event: Event, session: &mut Session) -> Transition {
        match (event, &mut self.stage) {
            (Event::Failed(why), _) => self.fail(&why, session),
            (Event::Listening { port, number }, Stage::Hosting(place, _)) => {
                place.listens(port, number)
            }
            (Event::Offered(offer), Stage::Hosting(_, offered)) => *offered = Some(offer),
            (Event::Arrived { connection, key, name }, Stage::Hosting(place, _)) => {
                let (Setup { rules, first, .. }, names) =
                    (&session.settings.setup, BySide::new(own_name(session), name));
                let series = Series::shared(*rules, *first, fresh_seed(), Exchange::HOST, names);
                session.link(LinkEffect::Send(connection, Exchange::welcome(&series)));
                session.effects.push(Effect::Bell);
                let sitting = RemoteMatch::new(place.clone(), key, &series);
                return self.start(sitting, connection);
            }
            (Event::Arrived { connection, key, .. }, Stage::Joining(_, admitted)) => {
                *admitted = Some((connection, key))
            }
            (
                Event::Message(Message::Welcome { name, state }),
                &mut Stage::Joining(ref joining, Some((connection, key))),
            ) => {
                let (place, names) =
                    (Endpoint::Guest(joining.invitation.clone()), [name, joining.name.clone()]);
                let sitting = RemoteMatch { place, key, names, state: *state };
                if sitting.series().is_some() {
                    return self.start(sitting, connection);
                }
                self.fail(
                    "the host's game breaks the rules. Ask your friend to host again",
                    session,
                );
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
