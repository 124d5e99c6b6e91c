//! A game between two machines, over plain TCP. `docs/network.md` describes the messages.
//!
//! The `exchange` keeps two copies of a series in step, and knows no socket. The `host` and the `guest` make
//! the `connection`, on threads of their own, and report what happens as [`Event`]s.

mod code;
mod connection;
mod event;
mod exchange;
mod guest;
mod host;
mod link;
mod message;
mod peer;

pub use code::{Code, USUAL_PORT};
pub use event::Event;
pub use exchange::{Exchange, Progress};
pub use link::{Link, Role};
pub use message::Message;

#[cfg(test)]
mod tests;
