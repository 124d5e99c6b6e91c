//! What each side stores of an evening between two machines, so that it can take it up again.

use std::net::SocketAddr;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::game::{BySide, Mark};
use crate::history::{History, StoredMatch};
use crate::net::{Exchange, Hosting, Invitation, Joining, Key, Role};
use crate::play::{Act, Proposal, Series, Snapshot};
use crate::players::Name;

/// Between two games, a sitting is offered for this long. In the middle of one, for as long as it is stored.
const AN_EVENING: SignedDuration = SignedDuration::from_hours(12);

/// Whatever changes, these must still be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RemoteMatch {
    pub place: Endpoint,
    pub key: Key,
    /// Of X and O.
    pub names: [Name; 2],
    pub state: Snapshot,
}

/// How this side finds the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Endpoint {
    Host { port: u16, address: Option<SocketAddr>, number: u16 },
    Guest(Invitation),
}

impl Endpoint {
    /// Notes where a host listens now, and the number that finds it.
    pub const fn listens(&mut self, on_port: u16, as_number: u16) {
        if let Self::Host { port, number, .. } = self {
            (*port, *number) = (on_port, as_number);
        }
    }

    pub const fn side(&self) -> Mark {
        match self {
            Self::Host { .. } => Exchange::HOST,
            Self::Guest(_) => Exchange::GUEST,
        }
    }
}

impl RemoteMatch {
    pub fn new(place: Endpoint, key: Key, series: &Series) -> Self {
        Self {
            place,
            key,
            names: Mark::BOTH.map(|mark| series.setup.names[mark].clone()),
            state: series.snapshot(),
        }
    }

    /// Those that no running program holds, newest first.
    pub fn stored_in(history: &History) -> Vec<StoredMatch<Self>> {
        let mut stored = history.sittings::<Self>();
        stored.retain(|stored| stored.value.series().is_some());
        stored
    }

    /// The same for all that one side stores of one sitting.
    pub fn file_name(&self) -> String {
        format!("{}-{}.json", self.state.seed, self.place.side().word())
    }

    /// Nothing, if its game does not replay.
    pub fn series(&self) -> Option<Series> {
        let [x, o] = self.names.clone();
        Series::from_snapshot(&self.state, self.place.side(), BySide::new(x, o))
    }

    /// Whether neither side has said that the last game was the last.
    pub fn goes_on(&self) -> bool {
        !matches!(self.state.last_word, Some((_, Act::Refuse(Proposal::AnotherGame))))
    }

    pub fn is_worth_offering(&self, stored: Timestamp) -> bool {
        self.goes_on()
            && (self.state.game.result.is_none()
                || Timestamp::now().duration_since(stored) < AN_EVENING)
    }

    pub fn role(&self) -> Role {
        match self.place.clone() {
            Endpoint::Host { port, address, number } => {
                Role::Host(Hosting { port: Some(port), address, resumed: Some((number, self.key)) })
            }
            Endpoint::Guest(invitation) => {
                let name = self.names[Exchange::GUEST as usize].clone();
                Role::Guest(Joining { invitation, key: Some(self.key), name, waits: true })
            }
        }
    }
}
