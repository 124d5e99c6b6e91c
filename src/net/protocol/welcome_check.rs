//! The guest's check of the state that a host sends when the link comes back after a break.
//!
//! The host may have acted during the break, and may have applied requests whose answers were lost.
//! But it must not have done anything in the guest's name that the guest did not ask for.
//!
//! These words are used here:
//!
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - The *welcome* is the host's first message on a connection, and holds the state of the games so
//!   far.
//! - A *series* is the games that are played one after another, with their score.
//! - An *act* is something that a person does to a series, such as a move, a resignation or asking
//!   to undo.
//! - A *request* is an act that the guest asks the host to apply. It is *pending* until the host
//!   answers.
//! - A *proposal* is something that needs both sides to agree, such as an undo or another game.

use std::collections::VecDeque;

use super::message::{GUEST, HOST, Request};
use crate::game::{Cell, Mark, Rules};
use crate::play::{Act, Proposal, Series, Snapshot};

/// What the guest knows, beside what the host's welcome claims.
pub struct WelcomeCheck<'a> {
    /// The guest's copy of the series, as it stood before the break.
    pub known: &'a Series,
    /// The state of the series according to the host.
    pub claimed: &'a Snapshot,
    /// The guest's requests that have had no answer.
    pub pending: &'a VecDeque<Request>,
}

impl WelcomeCheck<'_> {
    /// Returns whether the host could have come to the claimed state with no more of the guest's
    /// help than the guest has given.
    pub fn is_credible(&self) -> bool {
        self.rules_are_unchanged_or_agreed()
            && self.game_is_same_or_agreed_next()
            && self.known_moves_are_kept_or_undo_was_agreed()
            && self.last_want_or_refusal_is_genuine()
            && self.guest_resignation_is_genuine()
            && self.guest_moves_are_genuine()
    }

    fn rules_are_unchanged_or_agreed(&self) -> bool {
        let are_unchanged = self.claimed.game.rules == self.known.setup.rules.fields();
        are_unchanged || self.guest_agreed_to_claimed_board()
    }

    fn game_is_same_or_agreed_next(&self) -> bool {
        if self.is_same_game() {
            return true;
        }
        let is_next_game = self.claimed.game_number() == self.known.round.number + 1;
        let agreed_to_another_game = self.guest_asked_for(Act::Want(Proposal::AnotherGame));
        is_next_game && (agreed_to_another_game || self.guest_agreed_to_claimed_board())
    }

    /// Returns false if the host has changed or dropped a move that no agreed undo takes back.
    fn known_moves_are_kept_or_undo_was_agreed(&self) -> bool {
        let mut moves_to_keep = self.known_moves().len();
        for side in Mark::BOTH {
            if self.guest_asked_for(Act::Want(Proposal::Undo(side)))
                && let Some(moves_left) = self.known.moves_left_after_undo(side)
            {
                moves_to_keep = moves_to_keep.min(moves_left);
            }
        }
        self.claimed.game.moves.starts_with(&self.known_moves()[..moves_to_keep])
    }

    /// Returns false if the host claims that the guest wanted or refused something that it did not.
    fn last_want_or_refusal_is_genuine(&self) -> bool {
        match self.claimed.last_want_or_refusal {
            Some((GUEST, act)) => self.guest_asked_for(act),
            Some((HOST, _)) | None => true,
        }
    }

    /// Returns false if the host claims that the guest resigned when it did not.
    fn guest_resignation_is_genuine(&self) -> bool {
        if self.claimed.game.resigned != Some(GUEST) {
            return true;
        }
        let was_already_resigned =
            self.is_same_game() && self.known.round.game.resigned().is_some();
        was_already_resigned || self.guest_asked_for(Act::Resign)
    }

    /// Returns false if the host claims that the guest made a move that it did not.
    fn guest_moves_are_genuine(&self) -> bool {
        let known_moves = self.known_moves();
        let mut mover = self.claimed.game.first;
        for (ply, &cell) in self.claimed.game.moves.iter().enumerate() {
            if mover == GUEST {
                let was_known = known_moves.get(ply) == Some(&cell);
                if !was_known && !self.guest_asked_for(Act::Move(cell)) {
                    return false;
                }
            }
            mover = mover.other();
        }
        true
    }

    fn is_same_game(&self) -> bool {
        self.claimed.game_number() == self.known.round.number
    }

    /// Returns the moves of the claimed game that the guest has seen confirmed.
    fn known_moves(&self) -> &[Cell] {
        if self.is_same_game() { self.known.round.game.moves() } else { &[] }
    }

    fn guest_agreed_to_claimed_board(&self) -> bool {
        let Ok(rules) = Rules::new(self.claimed.game.rules) else {
            return false;
        };
        self.guest_asked_for(Act::Want(Proposal::Board(rules)))
    }

    /// Returns whether the act is one of the guest's pending requests, or is the guest's last want or
    /// refusal in the known series.
    fn guest_asked_for(&self, act: Act) -> bool {
        let is_pending = self.pending.iter().any(|request| request.act == act);
        let was_confirmed = self.known.last_want_or_refusal == Some((GUEST, act));
        is_pending || was_confirmed
    }
}
