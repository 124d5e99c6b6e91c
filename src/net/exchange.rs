//! One side of the talk, with no socket in it.
//!
//! The host decides the order of acts, so messages that cross cannot leave the sides with different
//! games. The guest sends requests, and checks all that the host reports against its own copy.

use std::collections::VecDeque;

use super::message::VERSION;
use super::{Act, ActNotAllowed, Message, Series};
use crate::game::Mark;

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
    settled: Series,
    /// The guest's requests that have no answer yet, oldest first, each with the changes before it.
    pending: VecDeque<(Act, u64)>,
}

impl Exchange {
    pub const HOST: Mark = Mark::X;
    const GUEST: Mark = Mark::O;

    pub const fn host(series: Series) -> Self {
        Self { side: Self::HOST, settled: series, pending: VecDeque::new() }
    }

    pub fn join(welcome: Message) -> Result<Self, ProtocolBreach> {
        let Message::Welcome { state, check, .. } = welcome else {
            return Err(ProtocolBreach::OutOfPlace);
        };
        let settled =
            Series::from_snapshot(state).filter(|series| series.snapshot().check() == check);
        Ok(Self {
            side: Self::GUEST,
            settled: settled.ok_or(ProtocolBreach::Disagreement)?,
            pending: VecDeque::new(),
        })
    }

    pub const fn side(&self) -> Mark {
        self.side
    }

    /// What both sides are known to have, or to be getting.
    pub const fn settled(&self) -> &Series {
        &self.settled
    }

    /// With this side's own acts, even those that are still on their way.
    pub fn view(&self) -> Series {
        let mut view = self.settled.clone();
        for &(act, changes) in &self.pending {
            if changes == view.changes {
                view.apply(self.side, act).ok();
            }
        }
        view
    }

    /// For the host to send to a guest who has just connected.
    pub fn welcome(&self) -> Message {
        let state = self.settled.snapshot();
        Message::Welcome { version: VERSION, check: state.check(), state }
    }

    /// An act of the person on this side, and the message that tells of it.
    pub fn act(&mut self, act: Act) -> Result<Message, ActNotAllowed> {
        if self.side == Self::HOST {
            return self.settle(Self::HOST, act);
        } else if self.pending.len() >= MOST_PENDING {
            return Err(ActNotAllowed::Needless);
        }
        let mut view = self.view();
        let changes = view.changes;
        view.apply(self.side, act)?;
        self.pending.push_back((act, changes));
        Ok(Message::Request { act, changes })
    }

    /// Returns what to send in reply.
    pub fn receive(&mut self, message: Message) -> Result<Vec<Message>, ProtocolBreach> {
        match (self.side, message) {
            (Self::HOST, Message::Request { changes, .. }) if changes != self.settled.changes => {
                Ok(vec![Message::Declined])
            }
            (Self::HOST, Message::Request { act, .. }) => match self.settle(Self::GUEST, act) {
                Err(ActNotAllowed::Illegal(_) | ActNotAllowed::OutOfTurn) => {
                    Err(ProtocolBreach::IllegalMove)
                }
                answer => Ok(vec![answer.unwrap_or(Message::Declined)]),
            },
            (Self::GUEST, Message::Done { by, act, check }) => {
                self.follow(by, act, check).map(|()| Vec::new())
            }
            (Self::GUEST, Message::Declined) => {
                self.pending.pop_front().map(|_| Vec::new()).ok_or(ProtocolBreach::OutOfPlace)
            }
            (Self::GUEST, welcome @ Message::Welcome { .. }) => {
                let later = Self::join(welcome)?.settled;
                self.settled = self
                    .could_lead_to(&later)
                    .then_some(later)
                    .ok_or(ProtocolBreach::Disagreement)?;
                Ok(self
                    .pending
                    .iter()
                    .map(|&(act, changes)| Message::Request { act, changes })
                    .collect())
            }
            _ => Err(ProtocolBreach::OutOfPlace),
        }
    }

    fn settle(&mut self, by: Mark, act: Act) -> Result<Message, ActNotAllowed> {
        self.settled.apply(by, act)?;
        Ok(Message::Done { by, act, check: self.settled.snapshot().check() })
    }

    /// The host cannot act for the guest: such an act must be the guest's oldest request.
    fn follow(&mut self, by: Mark, act: Act, check: u32) -> Result<(), ProtocolBreach> {
        let mut next = self.settled.clone();
        let is_wanted = by == Self::HOST || self.pending.front() == Some(&(act, next.changes));
        match next.apply(by, act) {
            Err(ActNotAllowed::Illegal(_) | ActNotAllowed::OutOfTurn) => {
                return Err(ProtocolBreach::IllegalMove);
            }
            Ok(()) if is_wanted && next.snapshot().check() == check => self.settled = next,
            _ => return Err(ProtocolBreach::Disagreement),
        }
        self.pending.drain(..usize::from(by == Self::GUEST));
        Ok(())
    }

    /// After a break in the link: whether the host could have come to this state with no more of the
    /// guest's help than it was given.
    fn could_lead_to(&self, later: &Series) -> bool {
        let (old, has) =
            (&self.settled, |wanted| self.pending.iter().any(|&(act, _)| act == wanted));
        let is_same_game = later.number == old.number;
        let known = if is_same_game { old.game.moves() } else { &[] };
        let moves = later.game.moves().iter().enumerate();
        let mut own_moves = moves.filter(|&(ply, _)| later.game.mover(ply) == Self::GUEST);
        let agreed_to_undo =
            old.asks_undo == Some(Self::GUEST) || has(Act::AskUndo) || has(Act::AllowUndo);
        let agreed_to_another = old.wants_again == Some(Self::GUEST) || has(Act::Again);
        later.setup == old.setup
            && later.results.starts_with(&old.results)
            && (is_same_game || later.number > old.number && agreed_to_another)
            && (later.game.moves().starts_with(known) || agreed_to_undo)
            && (later.asks_undo != Some(Self::GUEST) || agreed_to_undo)
            && (later.wants_again != Some(Self::GUEST) || agreed_to_another)
            && own_moves.all(|(ply, &cell)| known.get(ply) == Some(&cell) || has(Act::Move(cell)))
    }
}
