//! What a link reports to the rest of the program.
//!
//! These words are used here:
//!
//! - A *link* is this program's contact with the other machine. It outlasts any one TCP connection.
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - The *code* is the nine digits that the host shows and the guest types.
//! - The *key* is the secret that both sides make from the code, and use to reconnect.
//! - The *welcome* is the host's first message on a connection, and holds the state of the games so
//!   far.

use std::net::SocketAddr;

use super::channel::{Code, Key};
use super::protocol::Message;
use crate::players::Name;

/// Something that has happened on a link.
#[derive(Clone, Debug)]
pub enum LinkEvent {
    /// The host has begun to listen.
    Listening {
        port: u16,
        /// The host number: the first three digits of the code, which find the host.
        number: u16,
    },
    /// The host's code has changed, so the screen should show this offer.
    Offered(Offer),
    /// The other side has connected, and has shown that it has the key. On the guest's side, the
    /// next event is the host's welcome.
    Arrived {
        /// The number of the connection, which is needed to send a message on it.
        connection: u64,
        key: Key,
        /// The guest's name. On the guest's side it is empty, because the host's is in the welcome.
        name: Name,
    },
    /// The other side has sent a message.
    Message(Message),
    /// The other side has said goodbye.
    Left,
    /// The connection has broken.
    Lost,
    /// A program with another version of the messages has tried to connect, or has answered. Anyone
    /// could forge that, so the link goes on trying.
    OtherVersion,
    /// The link has given up, for the reason in this text. A guest who has once been let in never
    /// gives up.
    Failed(String),
}

/// What a host can tell a friend so that the friend can join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// The open code. After too much guessing there is none, until the person asks for one.
    pub code: Option<Code>,
    /// Whether wrong guesses spent the code before this one.
    pub replaces_guessed_code: bool,
    /// The host's addresses, the likeliest first. There is at least one.
    pub addresses: Vec<SocketAddr>,
    /// Whether a guest on the local network can find the host by the code alone.
    pub is_findable: bool,
}
