//! Playing against a friend on another machine. `docs/network.md` describes the messages.
//!
//! The rest of the program opens a [`Link`], which runs the `host` or the `guest` on threads of its
//! own and reports what happens as [`LinkEvent`]s. The host and the guest are built on three folders.
//! Each of them imports only from those that are listed below it.
//!
//! - `protocol` has the messages, and keeps two copies of a series in step. It opens no socket.
//! - `channel` turns a code into a key, and a TCP connection into an encrypted one.
//! - `discovery` has addresses, and finds a host on the local network.
//!
//! These words are used here:
//!
//! - A *link* is this program's contact with the other machine. It outlasts any one TCP connection.
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - A *series* is the games that are played one after another, with their score.

mod channel;
mod discovery;
mod event;
mod guest;
mod host;
mod link;
mod peer;
mod protocol;

pub use channel::{Invitation, Key};
pub use discovery::{Address, is_self_assigned};
pub use event::{LinkEvent, Offer};
pub use guest::Joining;
pub use host::Hosting;
pub use link::{Link, Role};
pub use protocol::{Consequences, Endpoint, Exchange, Message, PeerStatus, RemoteMatch};

#[cfg(test)]
mod tests;
