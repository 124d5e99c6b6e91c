//! What each side stores of a match between two machines, so that it can resume the match.
//!
//! These words are used here:
//!
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - The *code* is the nine digits that the host shows and the guest types.
//! - The *key* is the secret that both sides make from the code, and use to reconnect.
//! - A *series* is the games that are played one after another, with their score.
//! - A *snapshot* is the state of a series, as it is sent or stored.
//! - An *act* is something that a person does to a series, such as a move, a resignation or asking
//!   to undo.
//! - A *request* is an act that the guest asks the host to apply. It is *pending* until the host
//!   answers.
//! - The *history* is the file of saved games.

use std::net::SocketAddr;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::message::{GUEST, HOST, Request};
use crate::game::{BySide, Mark};
use crate::history::{History, StoredMatch};
use crate::net::channel::{Invitation, Key};
use crate::play::{Act, Proposal, Series, Snapshot};
use crate::players::Name;

/// How long a match that was left between two games can be resumed.
const KEPT_BETWEEN_GAMES: SignedDuration = SignedDuration::from_hours(12);
/// How long a match can be resumed if it was left in the middle of a game, or with a result to deliver.
const KEPT_WHILE_UNSETTLED: SignedDuration = SignedDuration::from_hours(7 * 24);

/// A series of games against a friend on another machine, with all that is needed to reconnect.
///
/// It is stored as JSON, and every later release must still read these fields. Version 2 adds `pending`,
/// `pending_is_complete` and `result_is_unconfirmed`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RemoteMatch {
    /// Whether this side is the host or the guest, and how it meets the other side.
    #[serde(rename = "place")]
    pub endpoint: Endpoint,
    pub key: Key,
    /// The names of X and of O, in that order.
    pub names: [Name; 2],
    #[serde(rename = "state")]
    pub snapshot: Snapshot,
    /// The guest's acts that the host has not answered yet, such as a move made while the link was cut.
    #[serde(default)]
    pub pending: Vec<Request>,
    /// Whether `pending` has all of those acts. It is false in a match that version 1 stored, until the
    /// guest has next been welcomed.
    #[serde(default)]
    pub pending_is_complete: bool,
    /// Whether the last game has ended on the host, and the guest has not said that it knows.
    #[serde(default)]
    pub result_is_unconfirmed: bool,
}

/// This side's end of a remote match: where it listens as the host, or whom it joins as the guest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Endpoint {
    Host {
        port: u16,
        /// The one address that the host listens on, if it does not listen on all of them.
        address: Option<SocketAddr>,
        /// The host number: the first three digits of the code, which find the host.
        number: u16,
    },
    Guest(Invitation),
}

impl Endpoint {
    /// Records the port on which a host now listens, and its host number. A guest's endpoint is
    /// left as it is.
    pub const fn set_listening(&mut self, new_port: u16, new_number: u16) {
        if let Self::Host { port, number, .. } = self {
            *port = new_port;
            *number = new_number;
        }
    }

    /// Returns the side that is played on this machine.
    pub const fn side(&self) -> Mark {
        match self {
            Self::Host { .. } => HOST,
            Self::Guest(_) => GUEST,
        }
    }
}

impl RemoteMatch {
    /// Returns a match in which neither side is waiting for an answer.
    pub fn new(endpoint: Endpoint, key: Key, names: BySide<Name>, state: Snapshot) -> Self {
        let names = Mark::BOTH.map(|mark| names[mark].clone());
        Self {
            endpoint,
            key,
            names,
            snapshot: state,
            pending: Vec::new(),
            pending_is_complete: true,
            result_is_unconfirmed: false,
        }
    }

    /// Returns the matches beside a history that can be resumed now, newest first. It leaves out a
    /// match that a running program is playing, and one whose game does not replay. A match that is
    /// over is deleted, because its file holds its key.
    pub fn stored_in(history: &History) -> Vec<StoredMatch<Self>> {
        let is_over = |stored: &StoredMatch<Self>| {
            let age = Timestamp::now().duration_since(stored.time);
            stored.remote_match.has_ended() || age > stored.remote_match.lifetime()
        };
        let mut matches = history.remote_matches(is_over);
        matches.retain(|stored| stored.remote_match.series().is_some());
        matches
    }

    /// Returns the name of the file in which this side stores the match. The name stays the same
    /// for the whole match, and differs from the other side's.
    pub fn file_name(&self) -> String {
        format!("{}-{}.json", self.snapshot.seed, self.endpoint.side().as_str())
    }

    /// Rebuilds the match's series. Returns `None` if the stored game does not replay.
    pub fn series(&self) -> Option<Series> {
        Series::from_snapshot(&self.snapshot, self.endpoint.side(), self.names_by_side())
    }

    pub fn names_by_side(&self) -> BySide<Name> {
        let [x_name, o_name] = self.names.clone();
        BySide::new(x_name, o_name)
    }

    /// Returns whether this is the other side's record of the same match. Both are beside one history
    /// if two terminals of one user have played each other.
    pub fn is_other_side_of(&self, other: &Self) -> bool {
        self.snapshot.seed == other.snapshot.seed && self.endpoint.side() != other.endpoint.side()
    }

    /// Returns whether a side has said no to another game, and no result is left to deliver.
    pub const fn has_ended(&self) -> bool {
        let was_refused = matches!(
            self.snapshot.last_want_or_refusal,
            Some((_, Act::Refuse(Proposal::AnotherGame)))
        );
        was_refused && !self.result_is_unconfirmed
    }

    /// Returns how long the match can be resumed, from when it was last stored.
    const fn lifetime(&self) -> SignedDuration {
        let is_in_the_middle_of_a_game = self.snapshot.game.result.is_none();
        if is_in_the_middle_of_a_game || self.result_is_unconfirmed {
            KEPT_WHILE_UNSETTLED
        } else {
            KEPT_BETWEEN_GAMES
        }
    }
}
