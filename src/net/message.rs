//! The messages, each a line of JSON. Later releases must still speak version 1.
//!
//! Apart from the secret, none has free text, so nothing that the other side sends can be shown or saved.

use serde::{Deserialize, Serialize};

use crate::game::{Cell, Mark, Outcome, RuleFields};
use crate::play::First;

pub const VERSION: u64 = 1;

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
        state: Snapshot,
        check: u32,
    },
    /// From the guest, who had seen so many `changes` to the board.
    Request {
        act: Act,
        changes: u64,
    },
    /// From the host: either side's act, with the check of the state after it.
    Done {
        by: Mark,
        act: Act,
        check: u32,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Move(Cell),
    AskUndo,
    AllowUndo,
    RefuseUndo,
    Again,
}

/// All that the two sides share, as it is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub rules: RuleFields,
    pub first: First,
    pub seed: u64,
    /// Of every finished game, the one on the board included.
    pub results: Vec<Outcome>,
    pub game: u64,
    pub moves: Vec<Cell>,
    pub changes: u64,
    pub asks_undo: Option<Mark>,
    pub wants_again: Option<Mark>,
}

impl Snapshot {
    /// The 32-bit FNV-1a hash of its JSON.
    pub fn check(&self) -> u32 {
        let bytes = serde_json::to_vec(self).unwrap_or_default();
        bytes
            .into_iter()
            .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }
}

impl Message {
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}
