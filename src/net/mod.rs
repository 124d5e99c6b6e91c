//! A game between two machines. `docs/network.md` describes the messages.
//!
//! The `exchange` keeps two copies of a series in step, and knows no socket. The `guest` finds the `host`
//! by `discovery`, and the `handshake` gives their `connection` an encrypted `channel`. They run on threads
//! of their own, and report what happens as [`Event`]s.

mod address;
mod channel;
mod code;
mod connection;
mod discovery;
mod event;
mod exchange;
mod gate;
mod guest;
mod handshake;
mod host;
mod interfaces;
mod key;
mod link;
mod message;
mod peer;
mod sitting;

pub use address::{Address, USUAL_PORT};
pub use code::{Code, Invitation};
pub use event::{Event, Offer};
pub use exchange::{Consequences, Exchange};
pub use guest::Joining;
pub use host::Hosting;
pub use interfaces::is_self_assigned;
pub use key::Key;
pub use link::{Link, Role};
pub use message::Message;
pub use sitting::{Endpoint, RemoteMatch};

#[cfg(test)]
mod tests;
