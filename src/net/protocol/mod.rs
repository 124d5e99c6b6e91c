//! What a host and a guest say to each other, and what each stores. Nothing here opens a socket.
//!
//! The `exchange` turns a person's acts into `message`s, and messages into changes of the series.
//! The `welcome_check` decides whether a guest believes the host after a break in the link. A
//! `remote_match` is what each side stores so that it can resume.
//!
//! These words are used here:
//!
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - A *series* is the games that are played one after another, with their score.
//! - An *act* is something that a person does to a series, such as a move, a resignation or asking
//!   to undo.

mod exchange;
mod message;
mod remote_match;
mod welcome_check;

pub use exchange::{Consequences, Exchange};
pub use message::{Message, PeerStatus};
pub use remote_match::{Endpoint, RemoteMatch};

#[cfg(test)]
mod tests;
