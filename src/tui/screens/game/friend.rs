//! An opponent on another machine: the exchange that keeps the two series in step, and how the link stands.

use std::time::Duration;

use crate::net::{Consequences, Endpoint, Event, Exchange, Key, Offer, RemoteMatch};
use crate::play::{Act, ActNotAllowed, Change, Series};
use crate::tui::drawing::sentence;
use crate::tui::model::{Effect, LinkEffect, SCORED, Session};

/// After a wait this long, the person may be looking elsewhere.
const RING_AFTER: Duration = Duration::from_secs(5);

pub struct Friend {
    pub exchange: Exchange,
    pub presence: Presence,
    /// On the host's side: a new code for the friend who is away.
    pub offer: Option<Offer>,
    place: Endpoint,
    key: Key,
    /// Since this side last acted, or last had the turn.
    waiting_since: Duration,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Presence {
    /// On the connection with this number.
    Here(u64),
    /// The sitting has been taken up again on this side.
    Awaited,
    Lost,
    Left,
    /// This side has ended the link, for the reason in this sentence.
    Dismissed(String),
}

impl Friend {
    /// Without a connection, the link is opened again.
    pub fn new(sitting: RemoteMatch, connection: Option<u64>, session: &mut Session) -> Self {
        if connection.is_none() {
            session.link(LinkEffect::Open(sitting.role()));
        }
        let RemoteMatch { place, key, .. } = sitting;
        let exchange = Exchange::new(place.side(), connection.is_none());
        let presence = connection.map_or(Presence::Awaited, Presence::Here);
        Self { exchange, presence, offer: None, place, key, waiting_since: session.now }
    }

    pub fn sitting(&self, series: &Series) -> RemoteMatch {
        RemoteMatch::new(self.place.clone(), self.key, series)
    }

    /// Whether the friend is the guest, and so this side the host.
    pub const fn is_guest(&self) -> bool {
        matches!(self.place, Endpoint::Host { .. })
    }

    pub const fn is_here(&self) -> bool {
        matches!(self.presence, Presence::Here(_))
    }

    /// A broken link may come back at any moment, so moves are still taken then.
    pub const fn is_gone(&self) -> bool {
        matches!(self.presence, Presence::Left | Presence::Dismissed(_))
    }

    pub fn submit(
        &mut self,
        act: Act,
        session: &mut Session,
    ) -> Result<Vec<Change>, ActNotAllowed> {
        if self.is_gone() && !matches!(act, Act::Resign | Act::Refuse(_)) {
            return Err(ActNotAllowed::NobodyThere);
        }
        let progress = self.exchange.act(&mut session.series[SCORED], act)?;
        self.waiting_since = session.now;
        Ok(self.send(progress, session))
    }

    pub fn hear(&mut self, event: Event, session: &mut Session) -> Vec<Change> {
        let (before, had_turn) = (self.presence.clone(), self.has_turn(session));
        let (series, mut changes) = (&mut session.series[SCORED], Vec::new());
        match event {
            Event::Listening { port, number } => self.place.listens(port, number),
            Event::Offered(offer) => (self.offer, session.notice) = (Some(offer), None),
            Event::Arrived { connection, key, name } => {
                (self.presence, self.key, self.offer) = (Presence::Here(connection), key, None);
                if self.is_guest() {
                    series.setup.names[Exchange::GUEST] = name;
                    let welcome = Exchange::welcome(series);
                    session.link(LinkEffect::Send(connection, welcome));
                }
            }
            Event::Failed(why) => self.presence = Presence::Dismissed(sentence(&why)),
            // What was on its way from a side that has been dismissed no longer counts.
            _ if !self.is_here() => {}
            Event::Message(message) => match self.exchange.receive(series, message) {
                Ok(progress) => changes = self.send(progress, session),
                Err(breach) => {
                    session.link(if self.is_guest() {
                        LinkEffect::Dismiss
                    } else {
                        LinkEffect::Close
                    });
                    self.presence = Presence::Dismissed(breach.to_string());
                }
            },
            Event::Lost => self.presence = Presence::Lost,
            Event::Left => self.presence = Presence::Left,
        }
        // An old notice would hide the news.
        session.notice.take_if(|_| before != self.presence);
        if had_turn {
            self.waiting_since = session.now;
        } else if self.has_turn(session) && session.now >= self.waiting_since + RING_AFTER {
            session.effects.push(Effect::Bell);
        }
        changes
    }

    fn has_turn(&self, session: &Session) -> bool {
        let game = &self.exchange.foresee(&session.series[SCORED]).round.game;
        self.is_here() && game.outcome().is_none() && game.position().turn() == self.place.side()
    }

    fn send(
        &self,
        Consequences { changes, messages }: Consequences,
        session: &mut Session,
    ) -> Vec<Change> {
        if let Presence::Here(connection) = self.presence {
            messages
                .into_iter()
                .for_each(|message| session.link(LinkEffect::Send(connection, message)));
        }
        changes
    }
}
