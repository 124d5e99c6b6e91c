//! What each side stores of a match between two machines, so that it can resume the match.

use std::net::SocketAddr;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::message::{GUEST, HOST};
use crate::game::{BySide, Mark};
use crate::history::{History, StoredMatch};
use crate::net::channel::{Invitation, Key};
use crate::play::{Act, Proposal, Series, Snapshot};
use crate::players::Name;

/// How long a match that was left between two games is offered for resuming. A match that was left
/// in the middle of a game is offered for as long as it is stored.
const OFFERED_BETWEEN_GAMES_FOR: SignedDuration = SignedDuration::from_hours(12);

/// A series of games against a friend on another machine, with all that is needed to reconnect.
///
/// It is stored as JSON, and every later release must still read these fields.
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
    pub fn new(endpoint: Endpoint, key: Key, series: &Series) -> Self {
        let names = Mark::BOTH.map(|mark| series.setup.names[mark].clone());
        Self { endpoint, key, names, snapshot: series.snapshot() }
    }

    /// Returns the matches that are stored beside a history, newest first. It leaves out a match
    /// that a running program is playing, and one whose game does not replay.
    pub fn stored_in(history: &History) -> Vec<StoredMatch<Self>> {
        let mut matches = history.remote_matches::<Self>();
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

    /// Returns whether the match can go on, which it can until a side refuses another game.
    pub fn can_go_on(&self) -> bool {
        !matches!(self.snapshot.last_proposal, Some((_, Act::Refuse(Proposal::AnotherGame))))
    }

    /// Returns whether the person should be offered to resume this match, which was last stored at
    /// `stored_at`.
    pub fn is_worth_offering(&self, stored_at: Timestamp) -> bool {
        let is_in_the_middle_of_a_game = self.snapshot.game.result.is_none();
        let is_recent = Timestamp::now().duration_since(stored_at) < OFFERED_BETWEEN_GAMES_FOR;
        self.can_go_on() && (is_in_the_middle_of_a_game || is_recent)
    }
}
