//! An opponent on another machine: the exchange that keeps the two series in step, and whether the
//! friend can be reached.

use std::borrow::Cow;
use std::time::Duration;

use super::effect::{Effect, LinkEffect, StorageEffect};
use crate::net::{Consequences, Endpoint, Exchange, Key, LinkEvent, Message, Offer, RemoteMatch};
use crate::play::{Act, ActNotAllowed, Change, Series};
use crate::players::Name;
use crate::tui::drawing::as_sentence;

/// The bell rings for a turn that comes after a wait this long, since the person may be looking
/// elsewhere by then.
const RING_AFTER: Duration = Duration::from_secs(5);

pub struct Friend {
    pub presence: Presence,
    /// A new code that the host has asked for, to let in a friend who has lost the match.
    pub offer: Option<Offer>,
    exchange: Exchange,
    endpoint: Endpoint,
    key: Key,
    /// When this side last acted, or last had the turn.
    waiting_since: Duration,
    /// The match as it was last written to its file.
    stored: Option<RemoteMatch>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Presence {
    Here {
        connection: u64,
    },
    /// This side has resumed the match, and the friend has not connected yet.
    Awaited,
    /// The connection has broken, and may come back by itself.
    Lost,
    /// The friend has said goodbye.
    Left,
    /// This side has ended the connection.
    Dismissed {
        reason: String,
    },
}

impl Friend {
    pub fn new(remote_match: RemoteMatch, presence: Presence, now: Duration) -> Self {
        let has_restarted = presence == Presence::Awaited;
        Self {
            presence,
            offer: None,
            exchange: Exchange::new(remote_match.endpoint.side(), has_restarted),
            endpoint: remote_match.endpoint,
            key: remote_match.key,
            waiting_since: now,
            stored: None,
        }
    }

    pub const fn we_are_host(&self) -> bool {
        matches!(self.endpoint, Endpoint::Host { .. })
    }

    pub const fn is_here(&self) -> bool {
        matches!(self.presence, Presence::Here { .. })
    }

    /// Says whether the friend has left or has been dismissed. A friend whose link is only broken is
    /// not gone: it may come back at any moment, so moves are still taken.
    pub const fn is_gone(&self) -> bool {
        matches!(self.presence, Presence::Left | Presence::Dismissed { .. })
    }

    /// Returns the series as it is drawn: with this side's acts, even those that the host has yet to
    /// confirm.
    pub fn shown_series<'a>(&self, series: &'a Series) -> Cow<'a, Series> {
        self.exchange.with_pending_acts(series)
    }

    /// Returns all that is needed to resume the match as it stands.
    pub(super) fn remote_match(&self, series: &Series) -> RemoteMatch {
        RemoteMatch::new(self.endpoint.clone(), self.key, series)
    }

    /// Asks for the match to be written to its file, if it has changed. This comes before a game is
    /// saved or the other side is told, so that a restart never goes back on either.
    pub(super) fn store(&mut self, series: &Series, effects: &mut Vec<Effect>) {
        let current = self.remote_match(series);
        if self.stored.as_ref() != Some(&current) {
            effects.push(StorageEffect::WriteRemoteMatch(Box::new(current.clone())).into());
            self.stored = Some(current);
        }
    }

    /// Plays an act of the person at this keyboard, and returns what it changed in the series.
    pub(super) fn submit(
        &mut self,
        act: Act,
        series: &mut Series,
        now: Duration,
        effects: &mut Vec<Effect>,
    ) -> Result<Vec<Change>, ActNotAllowed> {
        let needs_the_friend = !matches!(act, Act::Resign | Act::Refuse(_));
        if needs_the_friend && self.is_gone() {
            return Err(ActNotAllowed::FriendIsAway);
        }
        let Consequences { changes, messages } = self.exchange.act(series, act)?;
        self.waiting_since = now;
        self.store(series, effects);
        self.send(messages, effects);
        Ok(changes)
    }

    /// Handles an event from the link, and returns what it changed in the series.
    pub(super) fn on_event(
        &mut self,
        event: LinkEvent,
        series: &mut Series,
        now: Duration,
        effects: &mut Vec<Effect>,
    ) -> Vec<Change> {
        let had_the_turn = self.is_our_turn(series);
        let Consequences { changes, messages } = self.apply_event(event, series, effects);
        self.store(series, effects);
        self.send(messages, effects);

        if had_the_turn {
            self.waiting_since = now;
        } else if self.is_our_turn(series) && now >= self.waiting_since + RING_AFTER {
            effects.push(Effect::Bell);
        }
        changes
    }

    fn apply_event(
        &mut self,
        event: LinkEvent,
        series: &mut Series,
        effects: &mut Vec<Effect>,
    ) -> Consequences {
        // Whatever was still on its way from a side that has been dismissed no longer counts.
        let is_from_the_friend =
            matches!(event, LinkEvent::Message(_) | LinkEvent::Lost | LinkEvent::Left);
        if is_from_the_friend && !self.is_here() {
            return Consequences::default();
        }
        match event {
            LinkEvent::Listening { port, number } => self.endpoint.set_listening(port, number),
            LinkEvent::Offered(offer) => self.offer = Some(offer),
            LinkEvent::Arrived { connection, key, name } => {
                return self.on_arrival(connection, key, name, series);
            }
            LinkEvent::Message(message) => return self.on_message(message, series, effects),
            LinkEvent::Failed(why) => {
                self.presence = Presence::Dismissed { reason: as_sentence(&why) }
            }
            LinkEvent::Lost => self.presence = Presence::Lost,
            LinkEvent::Left => self.presence = Presence::Left,
        }
        Consequences::default()
    }

    fn on_arrival(
        &mut self,
        connection: u64,
        key: Key,
        name: Name,
        series: &mut Series,
    ) -> Consequences {
        self.presence = Presence::Here { connection };
        self.key = key;
        self.offer = None;
        if !self.we_are_host() {
            return Consequences::default();
        }
        series.setup.names[Exchange::GUEST] = name;
        Consequences { changes: Vec::new(), messages: vec![Exchange::welcome(series)] }
    }

    fn on_message(
        &mut self,
        message: Message,
        series: &mut Series,
        effects: &mut Vec<Effect>,
    ) -> Consequences {
        let breach = match self.exchange.receive(series, message) {
            Ok(consequences) => return consequences,
            Err(breach) => breach,
        };
        let hang_up = if self.we_are_host() { LinkEffect::Dismiss } else { LinkEffect::Close };
        effects.push(hang_up.into());
        self.presence = Presence::Dismissed { reason: breach.to_string() };
        Consequences::default()
    }

    /// Sends messages to the friend. Without a connection they are dropped, and the next welcome makes
    /// up for them.
    fn send(&self, messages: Vec<Message>, effects: &mut Vec<Effect>) {
        let Presence::Here { connection } = self.presence else { return };
        for message in messages {
            effects.push(LinkEffect::Send { connection, message }.into());
        }
    }

    fn is_our_turn(&self, series: &Series) -> bool {
        let shown = self.shown_series(series);
        let game = &shown.round.game;
        let is_open = self.is_here() && game.outcome().is_none();
        is_open && game.position().turn() == self.endpoint.side()
    }
}
