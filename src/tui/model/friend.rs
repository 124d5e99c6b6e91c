//! An opponent on another machine: the exchange that keeps the two series in step, whether the friend
//! can be reached, and what each side has told the other of itself.

use std::borrow::Cow;
use std::time::Duration;

use crate::net::{
    Consequences, Endpoint, Exchange, Key, LinkEvent, Message, Offer, PeerStatus, RemoteMatch,
};
use crate::play::{Act, ActNotAllowed, Proposal, Series};
use crate::players::Name;
use crate::tui::drawing::as_sentence;

/// The bell rings for a turn that comes after a wait this long, since the person may be looking
/// elsewhere by then.
const RING_AFTER: Duration = Duration::from_secs(5);
/// An answer that comes sooner than this after the question has changed was meant for the old question.
const TIME_TO_NOTICE: Duration = Duration::from_millis(750);

pub struct Friend {
    pub presence: Presence,
    /// A new code that the host has asked for, to let in a friend who has lost the match.
    pub offer: Option<Offer>,
    /// Whether a program of another version has tried to connect since the friend was last here.
    pub has_met_other_version: bool,
    exchange: Exchange,
    endpoint: Endpoint,
    key: Key,
    /// What the friend last said of themselves or, until they have, what the stored match implies.
    their_status: PeerStatus,
    /// What this side has said of itself on the present connection.
    sent_status: Option<PeerStatus>,
    /// Whether the person here has said no to another game, and has not changed their mind.
    we_said_no: bool,
    /// When this side last acted, or last had the turn.
    waiting_since: Duration,
    /// When the friend last replaced one question with another.
    question_changed_at: Option<Duration>,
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
    /// This side has ended the connection, because the other broke the protocol or could not be let in.
    Dismissed {
        reason: String,
    },
}

/// What came of an event from the link.
#[derive(Default)]
pub(super) struct Reaction {
    pub consequences: Consequences,
    /// Whether the friend has broken the rules of the exchange, so that the connection must end.
    pub hangs_up: bool,
    pub rings_bell: bool,
}

impl Friend {
    /// Returns the friend of a match that is new or is being resumed. They have yet to arrive.
    pub(super) fn new(remote_match: &RemoteMatch, now: Duration) -> Self {
        let state = &remote_match.snapshot;
        let mut confirmed_games = state.results.len() as u64;
        if state.game.result.is_some() && !remote_match.result_is_unconfirmed {
            confirmed_games += 1;
        }
        Self {
            presence: Presence::Awaited,
            offer: None,
            has_met_other_version: false,
            exchange: Exchange::new(remote_match),
            endpoint: remote_match.endpoint.clone(),
            key: remote_match.key,
            their_status: PeerStatus { finished_games: confirmed_games, can_resume: true },
            sent_status: None,
            we_said_no: false,
            waiting_since: now,
            question_changed_at: None,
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

    /// Says whether the friend would be offered this match again after quitting.
    pub const fn can_resume(&self) -> bool {
        self.their_status.can_resume
    }

    /// Says whether a game has ended here and the friend has not confirmed it. Only a host can be ahead.
    pub fn lacks_the_result(&self, series: &Series) -> bool {
        self.we_are_host() && self.their_status.finished_games < series.score.games()
    }

    /// Says whether the question on the screen is too new to have been read.
    pub fn question_has_just_changed(&self, now: Duration) -> bool {
        self.question_changed_at.is_some_and(|changed_at| now < changed_at + TIME_TO_NOTICE)
    }

    /// Returns the series as it is drawn: with this side's acts, even those that the host has yet to
    /// confirm.
    pub fn shown_series<'a>(&self, series: &'a Series) -> Cow<'a, Series> {
        self.exchange.with_pending_acts(series)
    }

    /// Returns all that is needed to resume the match as it stands.
    pub(super) fn remote_match(&self, series: &Series) -> RemoteMatch {
        let names = series.setup.names.clone();
        RemoteMatch {
            pending: self.exchange.pending(),
            pending_is_complete: self.exchange.pending_is_complete(),
            result_is_unconfirmed: self.lacks_the_result(series),
            ..RemoteMatch::new(self.endpoint.clone(), self.key, names, series.snapshot())
        }
    }

    /// Says whether the match would be over for good if this side left it now.
    pub(super) fn would_end_on_leaving(&self, series: &Series) -> bool {
        if self.lacks_the_result(series) {
            return false;
        }
        let was_refused =
            matches!(series.last_want_or_refusal, Some((_, Act::Refuse(Proposal::AnotherGame))));
        // A no that is on its way reaches the friend before the goodbye does.
        let our_no_is_delivered = self.we_said_no && self.is_here();
        // In the middle of a game, a host can still let the friend back in with a new code.
        let can_be_let_back_in = self.we_are_host() && series.round.game.outcome().is_none();
        let has_left_for_good =
            self.presence == Presence::Left && !self.can_resume() && !can_be_let_back_in;
        was_refused || our_no_is_delivered || has_left_for_good
    }

    /// Returns the message that tells the friend how this side stands, unless they know already.
    pub(super) fn status_to_send(
        &mut self,
        series: &Series,
        keeps_history: bool,
    ) -> Option<Message> {
        let status = PeerStatus {
            finished_games: series.score.games(),
            can_resume: keeps_history && !self.would_end_on_leaving(series),
        };
        if self.sent_status == Some(status) {
            return None;
        }
        self.sent_status = Some(status);
        Some(Message::Status(status))
    }

    /// Plays an act of the person at this keyboard.
    pub(super) fn submit(
        &mut self,
        act: Act,
        series: &mut Series,
        now: Duration,
    ) -> Result<Consequences, ActNotAllowed> {
        let needs_the_friend = !matches!(act, Act::Resign | Act::Refuse(_));
        if needs_the_friend && self.is_gone() {
            return Err(ActNotAllowed::FriendIsAway);
        }
        let consequences = self.exchange.act(series, act)?;
        self.waiting_since = now;
        self.we_said_no = act == Act::Refuse(Proposal::AnotherGame);
        Ok(consequences)
    }

    pub(super) fn on_event(
        &mut self,
        event: LinkEvent,
        series: &mut Series,
        now: Duration,
    ) -> Reaction {
        let had_the_turn = self.is_our_turn(series);
        let old_question = question_to_us(series);
        let mut reaction = self.apply_event(event, series);

        let new_question = question_to_us(series);
        if new_question.is_none() {
            self.question_changed_at = None;
        } else if old_question.is_some() && new_question != old_question {
            self.question_changed_at = Some(now);
        }

        if had_the_turn {
            self.waiting_since = now;
        } else if self.is_our_turn(series) {
            reaction.rings_bell = now >= self.waiting_since + RING_AFTER;
        }
        reaction
    }

    fn apply_event(&mut self, event: LinkEvent, series: &mut Series) -> Reaction {
        // Whatever was still on its way from a side that has been dismissed no longer counts.
        let is_from_the_friend =
            matches!(event, LinkEvent::Message(_) | LinkEvent::Lost | LinkEvent::Left);
        if is_from_the_friend && !self.is_here() {
            return Reaction::default();
        }
        match event {
            LinkEvent::Listening { port, number } => self.endpoint.set_listening(port, number),
            LinkEvent::Offered(offer) => self.offer = Some(offer),
            LinkEvent::OtherVersion => self.has_met_other_version = !self.is_here(),
            LinkEvent::Arrived { connection, key, name } => {
                return self.on_arrival(connection, key, name, series);
            }
            LinkEvent::Message(Message::Status(status)) => self.their_status = status,
            LinkEvent::Message(message) => return self.on_message(message, series),
            LinkEvent::Failed(why) => {
                self.presence = Presence::Dismissed { reason: as_sentence(&why) }
            }
            LinkEvent::Lost => self.presence = Presence::Lost,
            LinkEvent::Left => self.presence = Presence::Left,
        }
        Reaction::default()
    }

    fn on_arrival(
        &mut self,
        connection: u64,
        key: Key,
        name: Name,
        series: &mut Series,
    ) -> Reaction {
        self.presence = Presence::Here { connection };
        self.key = key;
        self.offer = None;
        self.has_met_other_version = false;
        self.sent_status = None;

        let mut reaction = Reaction::default();
        if self.we_are_host() {
            series.setup.names[Exchange::GUEST] = name;
            reaction.consequences.messages.push(Exchange::welcome(series));
        }
        reaction
    }

    fn on_message(&mut self, message: Message, series: &mut Series) -> Reaction {
        match self.exchange.receive(series, message) {
            Ok(consequences) => Reaction { consequences, ..Reaction::default() },
            Err(breach) => {
                self.presence = Presence::Dismissed { reason: breach.to_string() };
                Reaction { hangs_up: true, ..Reaction::default() }
            }
        }
    }

    fn is_our_turn(&self, series: &Series) -> bool {
        let shown = self.shown_series(series);
        let game = &shown.round.game;
        let is_open = self.is_here() && game.outcome().is_none();
        is_open && game.position().turn() == self.endpoint.side()
    }
}

/// Returns what a yes at this keyboard would agree to now.
fn question_to_us(series: &Series) -> Option<Proposal> {
    if let Some(proposal) = series.wanted_by(series.setup.remote_side()?) {
        return Some(proposal);
    }
    let is_over = series.round.game.outcome().is_some();
    if is_over { Some(Proposal::AnotherGame) } else { None }
}
