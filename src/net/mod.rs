//! A game between two machines, over plain TCP. `docs/network.md` describes the messages.
//!
//! The `exchange` and its `series` hold the game, and know no socket. The `host` and the `guest` make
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
mod series;

pub use code::{Code, USUAL_PORT};
pub use event::Event;
pub use exchange::Exchange;
pub use link::{Link, Role};
pub use message::{Act, Message};
pub use series::{ActNotAllowed, Series};

#[cfg(test)]
mod tests;
