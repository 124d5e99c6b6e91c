//! The messages, each a line of JSON.
//!
//! Apart from the secret, none has free text, so nothing that the other side sends can be shown or saved.

use serde::{Deserialize, Serialize};

use crate::game::Mark;
use crate::play::{Act, Snapshot};

pub const VERSION: u64 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// The guest's first. `guest` is the same each time that one run of the program connects.
    Hello {
        version: u64,
        secret: String,

        guest: u64,
    },
    /// The host's first is one of these two.
    Refused {
        version: u64,
        reason: JoinRefusal,
    },
    Welcome {
        version: u64,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JoinRefusal {
    WrongCode,
    Full,
    Version,
}

/// An act, with the game's number and the count of changes that the guest saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub act: Act,
    pub game: u64,
    pub changes: u64,
}

impl Message {
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}
