//! The messages, each a line of JSON inside the channel.

use serde::{Deserialize, Serialize};

use crate::game::Mark;
use crate::play::{Act, Snapshot};
use crate::players::Name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// The guest's first.
    Hello {
        name: Name,
    },
    /// The host's first.
    Welcome {
        name: Name,
        state: Box<Snapshot>,
    },
    /// From the guest.
    Request(Request),
    /// From the host: either side's act.
    Done {
        by: Mark,
        act: Act,
    },
    /// From the host: the oldest request that had no answer yet came too late.
    Declined,
    Ping,
    Bye,
}

/// An act, with the game's number and the count of changes that the guest saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub act: Act,
    pub game: u64,
    pub changes: u64,
}
