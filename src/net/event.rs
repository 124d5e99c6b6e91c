//! What a link reports.

use std::net::SocketAddr;

use super::{Code, Key, Message};
use crate::players::Name;

#[derive(Clone, Debug)]
pub enum Event {
    /// The host listens on this port, and is found by this number.
    Listening {
        port: u16,
        number: u16,
    },
    Offered(Offer),
    /// The other side has shown that it has this key. On the guest's side, a welcome follows.
    Arrived {
        connection: u64,
        key: Key,
        name: Name,
    },
    Message(Message),
    /// The other side has said goodbye.
    Left,
    /// The connection has broken.
    Lost,
    /// It has given up, for this reason. A guest who has once been let in never does.
    Failed(String),
}

/// What the host can tell a friend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// There is none after too much guessing, until one is asked for.
    pub code: Option<Code>,
    /// Whether wrong guesses spent the one before it.
    pub follows_guesses: bool,
    /// At least one, the likeliest first.
    pub addresses: Vec<SocketAddr>,
    /// Whether the code alone finds the host.
    pub is_findable: bool,
}
