//! The exchange of messages that keeps the host's and the guest's copies of a series in step.
//!
//! The host decides the order of acts, so messages that cross cannot leave the sides with different
//! games. The guest sends requests, and checks all that the host reports against its own copy.
//!
//! These words are used here:
//!
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - A *series* is the games that are played one after another, with their score.
//! - An *act* is something that a person does to a series, such as a move, a resignation or asking
//!   to undo.
//! - A *request* is an act that the guest asks the host to apply. It is *pending* until the host
//!   answers.
//! - The *welcome* is the host's first message on a connection, and holds the state of the games so
//!   far.
//! - A *snapshot* is the state of a series, as it is sent or stored.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::message::{GUEST, HOST, Message, Request};
use super::remote_match::RemoteMatch;
use super::welcome_check::WelcomeCheck;
use crate::game::Mark;
use crate::play::{Act, ActNotAllowed, Change, Proposal, Series, Snapshot};

/// How many of the guest's requests may wait for an answer at one time.
const MAX_PENDING_REQUESTS: usize = 8;

/// The other side has sent something that it must not send, so the link cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProtocolBreach {
    #[error("Your friend's program sent an illegal move.")]
    IllegalMove,
    #[error("Your friend's game does not match yours.")]
    Disagreement,
    #[error("Your friend's program sent an unexpected message.")]
    OutOfPlace,
}

/// What an act or a message changed in the series, and the messages to send because of it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Consequences {
    pub changes: Vec<Change>,
    pub messages: Vec<Message>,
}

impl Consequences {
    /// Returns the consequences of something that changes nothing and sends one message.
    fn only_send(message: Message) -> Self {
        Self { changes: Vec::new(), messages: vec![message] }
    }
}

/// One side's part in the exchange. It is given that side's copy of the series with each call.
#[derive(Clone, Debug)]
pub struct Exchange {
    /// The side that is played on this machine.
    side: Mark,
    /// The guest's requests that have no answer yet, oldest first. Their acts are applied to the
    /// series only when the host confirms them.
    pending: VecDeque<Request>,
    /// Whether `pending` has every request that the host may have applied. A match that release 0.4.0
    /// stored has none of them, so its guest must take the next welcome on trust.
    pending_is_complete: bool,
}

impl Exchange {
    /// The side that the host plays.
    pub const HOST: Mark = HOST;
    /// The side that the guest plays.
    pub const GUEST: Mark = GUEST;

    /// Starts the exchange of a match that is new or was stored. Any requests that had no answer are sent
    /// again after the next welcome.
    pub fn new(remote_match: &RemoteMatch) -> Self {
        Self {
            side: remote_match.endpoint.side(),
            pending: remote_match.pending.iter().copied().collect(),
            pending_is_complete: remote_match.pending_is_complete,
        }
    }

    /// Returns the guest's requests that have no answer yet, oldest first.
    pub fn pending(&self) -> Vec<Request> {
        self.pending.iter().copied().collect()
    }

    /// Returns whether [`Exchange::pending`] has every request that the host may have applied.
    pub const fn pending_is_complete(&self) -> bool {
        self.pending_is_complete
    }

    /// Returns the series as it will be if the host confirms this side's pending requests. The
    /// screen uses it to show a guest's acts without waiting for the host.
    pub fn with_pending_acts<'a>(&self, series: &'a Series) -> Cow<'a, Series> {
        let mut foreseen = Cow::Borrowed(series);
        for request in &self.pending {
            // Another game is shown only once the host has begun it.
            if request.is_current(&foreseen) && !may_begin_another_game(request.act, &foreseen) {
                foreseen.to_mut().apply(self.side, request.act).ok();
            }
        }
        foreseen
    }

    /// Returns the message that the host sends to a guest who has just connected.
    pub fn welcome(series: &Series) -> Message {
        let name = series.setup.names[HOST].clone();
        Message::Welcome { name, state: Box::new(series.snapshot()) }
    }

    /// Handles an act of the person on this machine. The host applies its own act at once, and the
    /// guest asks the host to apply it.
    pub fn act(&mut self, series: &mut Series, act: Act) -> Result<Consequences, ActNotAllowed> {
        if self.side == HOST {
            apply_and_announce(series, HOST, act)
        } else {
            self.send_request(series, act)
        }
    }

    /// Makes a request for the guest's act, if the act would be allowed after the pending ones.
    fn send_request(&mut self, series: &Series, act: Act) -> Result<Consequences, ActNotAllowed> {
        let mut foreseen = self.with_pending_acts(series).into_owned();

        // A game must be confirmed as over, and so be saved, before this side agrees to leave it.
        let has_unconfirmed_result = foreseen.round.game.outcome() != series.round.game.outcome();
        let has_too_many_pending = self.pending.len() >= MAX_PENDING_REQUESTS;
        if has_unconfirmed_result || has_too_many_pending {
            return Err(ActNotAllowed::Needless);
        }

        let request = Request {
            act,
            game_number: series.round.number,
            board_changes: foreseen.board_changes,
        };
        // Trying the act on the copy finds out whether it is allowed.
        foreseen.apply(GUEST, act)?;
        self.pending.push_back(request);
        Ok(Consequences::only_send(Message::Request(request)))
    }

    /// Handles a message from the other side.
    pub fn receive(
        &mut self,
        series: &mut Series,
        message: Message,
    ) -> Result<Consequences, ProtocolBreach> {
        match (self.side, message) {
            (HOST, Message::Request(request)) => answer_request(series, request),
            (GUEST, Message::Done { by, act }) => self.receive_done(series, by, act),
            (GUEST, Message::Declined) => self.receive_declined(),
            (GUEST, Message::Welcome { name, state }) => {
                series.setup.names[HOST] = name;
                self.receive_welcome(series, &state)
            }
            _ => Err(ProtocolBreach::OutOfPlace),
        }
    }

    /// Applies an act that the host has applied to the guest's copy of the series.
    fn receive_done(
        &mut self,
        series: &mut Series,
        by: Mark,
        act: Act,
    ) -> Result<Consequences, ProtocolBreach> {
        // The host cannot act for the guest, so an act by the guest must be its oldest request.
        if by == GUEST {
            let Some(oldest) = self.pending.pop_front() else {
                return Err(ProtocolBreach::Disagreement);
            };
            if oldest.act != act || !oldest.is_current(series) {
                return Err(ProtocolBreach::Disagreement);
            }
        }

        let change = series.apply(by, act).map_err(|_| ProtocolBreach::IllegalMove)?;
        Ok(Consequences { changes: vec![change], messages: Vec::new() })
    }

    /// Forgets the guest's oldest request, which the host has declined.
    fn receive_declined(&mut self) -> Result<Consequences, ProtocolBreach> {
        match self.pending.pop_front() {
            Some(_) => Ok(Consequences::default()),
            None => Err(ProtocolBreach::OutOfPlace),
        }
    }

    /// Brings the guest's copy of the series up to the host's, and repeats the pending requests,
    /// which may have been lost with the last connection.
    fn receive_welcome(
        &mut self,
        series: &mut Series,
        snapshot: &Snapshot,
    ) -> Result<Consequences, ProtocolBreach> {
        if self.pending_is_complete {
            let check = WelcomeCheck { known: series, claimed: snapshot, pending: &self.pending };
            if !check.is_credible() {
                return Err(ProtocolBreach::Disagreement);
            }
        }

        let Some(changes) = series.catch_up(snapshot) else {
            return Err(ProtocolBreach::Disagreement);
        };
        self.pending_is_complete = true;
        let messages = self.pending.iter().copied().map(Message::Request).collect();
        Ok(Consequences { changes, messages })
    }
}

/// Returns whether a guest's act asks for another game while the host is waiting for an answer, so
/// that applying it could begin that game.
fn may_begin_another_game(act: Act, series: &Series) -> bool {
    let wants_another_game = matches!(act, Act::Want(Proposal::AnotherGame | Proposal::Board(_)));
    let host_is_waiting = series.wanted_by(HOST).is_some();
    wants_another_game && host_is_waiting
}

/// Applies a guest's request to the host's series, or declines it if it came too late.
fn answer_request(series: &mut Series, request: Request) -> Result<Consequences, ProtocolBreach> {
    if !request.is_current(series) {
        return Ok(Consequences::only_send(Message::Declined));
    }
    match apply_and_announce(series, GUEST, request.act) {
        Ok(consequences) => Ok(consequences),
        // The guest saw this very board, so it knew that the move was not allowed.
        Err(ActNotAllowed::Illegal(_) | ActNotAllowed::OutOfTurn) => {
            Err(ProtocolBreach::IllegalMove)
        }
        Err(_) => Ok(Consequences::only_send(Message::Declined)),
    }
}

/// Applies either side's act to the host's series, and makes the message that tells the guest.
fn apply_and_announce(
    series: &mut Series,
    by: Mark,
    act: Act,
) -> Result<Consequences, ActNotAllowed> {
    let change = series.apply(by, act)?;
    Ok(Consequences { changes: vec![change], messages: vec![Message::Done { by, act }] })
}
