//! A game between two machines. `docs/network.md` describes the messages.
//!
//! The `exchange` keeps two copies of a series in step, and knows no socket. The `guest` finds the `host`
//! by `discovery`, and the `handshake` gives their `connection` an encrypted `channel`. They run on threads
//! of their own, and report what happens as [`Event`]s.

mod channel;
mod discovery;
mod event;
mod guest;
mod host;
mod link;
mod peer;
mod protocol;

pub use channel::code::{Code, Invitation};
pub use channel::key::Key;
pub use discovery::address::{Address, USUAL_PORT};
pub use discovery::interfaces::is_self_assigned;
pub use event::{Event, Offer};
pub use guest::Joining;
pub use host::Hosting;
pub use link::{Link, Role};
pub use protocol::exchange::{Consequences, Exchange};
pub use protocol::message::Message;
pub use protocol::remote_match::{Endpoint, RemoteMatch};
