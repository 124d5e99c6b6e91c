//! One side of the talk, with no socket in it.
//!
//! The host decides the order of acts, so messages that cross cannot leave the sides with different
//! games. The guest sends requests, and checks all that the host reports against its own copy.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::message::{Message, Request};
use crate::game::{Mark, Rules};
use crate::play::{Act, ActNotAllowed, Change, Proposal, Series, Snapshot};

/// How many of the guest's acts may wait for an answer.
const MOST_PENDING: usize = 8;

/// The other side has sent what it must not. The link cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProtocolBreach {
    #[error("The other side sent an illegal move.")]
    IllegalMove,
    #[error("The other side's game does not agree with this one.")]
    Disagreement,
    #[error("The other side sent a message that is out of place.")]
    OutOfPlace,
}

#[derive(Clone, Debug)]
pub struct Exchange {
    side: Mark,
    /// The guest's requests that have no answer yet, oldest first. They are in no series until they have.
    pending: VecDeque<Request>,
    /// Until its first welcome, a guest that has restarted does not know what it had asked for.
    has_restarted: bool,
}

/// What an act or a message changed in the series, and what to send.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Consequences {
    pub changes: Vec<Change>,
    pub messages: Vec<Message>,
}

impl Request {
    /// Giving up holds for a whole game. Any other act holds for the board that the guest saw.
    fn is_current(&self, series: &Series) -> bool {
        self.game == series.round.number
            && (self.act == Act::Resign || self.changes == series.changes)
    }
}

impl Exchange {
    pub const HOST: Mark = Mark::X;
    pub const GUEST: Mark = Mark::O;

    pub const fn new(side: Mark, has_restarted: bool) -> Self {
        Self { side, pending: VecDeque::new(), has_restarted }
    }

    /// The series as it will be if the host confirms this side's acts, for showing them early.
    pub fn foresee<'a>(&self, series: &'a Series) -> Cow<'a, Series> {
        let mut foreseen = Cow::Borrowed(series);
        for request in &self.pending {
            // Another game is shown only once it has begun.
            let begins =
                matches!(request.act, Act::Want(Proposal::AnotherGame | Proposal::Board(_)))
                    && foreseen.wanted_by(Self::HOST).is_some();
            if request.is_current(&foreseen) && !begins {
                foreseen.to_mut().apply(self.side, request.act).ok();
            }
        }
        foreseen
    }

    /// For the host to send to a guest who has just connected.
    pub fn welcome(series: &Series) -> Message {
        Message::Welcome {
            name: series.setup.names[Self::HOST].clone(),
            state: series.snapshot().into(),
        }
    }

    /// An act of the person on this side.
    pub fn act(&mut self, series: &mut Series, act: Act) -> Result<Consequences, ActNotAllowed> {
        if self.side == Self::HOST {
            return settle(series, Self::HOST, act);
        }
        let mut foreseen = self.foresee(series).into_owned();
        let request = Request { act, game: series.round.number, changes: foreseen.changes };
        // A game must be confirmed as over, and so be saved, before this side agrees to leave it.
        let is_early = foreseen.round.game.outcome() != series.round.game.outcome();
        if is_early || self.pending.len() >= MOST_PENDING {
            return Err(ActNotAllowed::Needless);
        }
        foreseen.apply(self.side, act)?;
        self.pending.push_back(request);
        Ok(Consequences { changes: Vec::new(), messages: vec![Message::Request(request)] })
    }

    pub fn receive(
        &mut self,
        series: &mut Series,
        message: Message,
    ) -> Result<Consequences, ProtocolBreach> {
        let declined = || Consequences { changes: Vec::new(), messages: vec![Message::Declined] };
        match (self.side, message) {
            (Self::HOST, Message::Request(request)) if !request.is_current(series) => {
                Ok(declined())
            }
            (Self::HOST, Message::Request(request)) => {
                match settle(series, Self::GUEST, request.act) {
                    Err(ActNotAllowed::Illegal(_) | ActNotAllowed::OutOfTurn) => {
                        Err(ProtocolBreach::IllegalMove)
                    }
                    settled => Ok(settled.unwrap_or_else(|_| declined())),
                }
            }
            (Self::GUEST, Message::Done { by, act }) => {
                // The host cannot act for the guest: such an act must be the guest's oldest request.
                let is_it = |request: Request| request.act == act && request.is_current(series);
                if by == Self::GUEST && !self.pending.pop_front().is_some_and(is_it) {
                    return Err(ProtocolBreach::Disagreement);
                }
                let change = series.apply(by, act).map_err(|_| ProtocolBreach::IllegalMove)?;
                Ok(Consequences { changes: vec![change], messages: Vec::new() })
            }
            (Self::GUEST, Message::Declined) => self
                .pending
                .pop_front()
                .map(|_| Consequences::default())
                .ok_or(ProtocolBreach::OutOfPlace),
            (Self::GUEST, Message::Welcome { name, state }) => {
                series.setup.names[Self::HOST] = name;
                let is_credible =
                    std::mem::take(&mut self.has_restarted) || self.could_lead_to(series, &state);
                let changes = is_credible.then(|| series.catch_up(&state));
                let changes = changes.flatten().ok_or(ProtocolBreach::Disagreement)?;
                Ok(Consequences {
                    changes,
                    messages: self.pending.iter().copied().map(Message::Request).collect(),
                })
            }
            _ => Err(ProtocolBreach::OutOfPlace),
        }
    }

    /// After a break in the link: whether the host could have come to this state with no more of the
    /// guest's help than it was given.
    fn could_lead_to(&self, old: &Series, later: &Snapshot) -> bool {
        let did = |act| {
            old.last_word == Some((Self::GUEST, act))
                || self.pending.iter().any(|request| request.act == act)
        };
        let is_same_game = later.results.len() as u64 + 1 == old.round.number;
        let known = if is_same_game { old.round.game.moves() } else { &[] };
        let from = usize::from(later.game.first != Self::GUEST);
        let mut own_moves = later.game.moves.iter().enumerate().skip(from).step_by(2);
        let agreed_to_undo =
            Mark::BOTH.into_iter().any(|side| did(Act::Want(Proposal::Undo(side))));
        let agreed_to_board =
            Rules::new(later.game.rules).is_ok_and(|rules| did(Act::Want(Proposal::Board(rules))));
        (later.game.rules == old.setup.rules.fields() || agreed_to_board)
            && (is_same_game
                || later.results.len() as u64 == old.round.number
                    && (agreed_to_board || did(Act::Want(Proposal::AnotherGame))))
            && (later.game.moves.starts_with(known) || agreed_to_undo)
            && later.last_word.is_none_or(|(by, act)| by == Self::HOST || did(act))
            && (later.game.resigned != Some(Self::GUEST)
                || did(Act::Resign)
                || is_same_game && old.round.game.resigned().is_some())
            && own_moves.all(|(ply, &cell)| known.get(ply) == Some(&cell) || did(Act::Move(cell)))
    }
}

fn settle(series: &mut Series, by: Mark, act: Act) -> Result<Consequences, ActNotAllowed> {
    Ok(Consequences {
        changes: vec![series.apply(by, act)?],
        messages: vec![Message::Done { by, act }],
    })
}
