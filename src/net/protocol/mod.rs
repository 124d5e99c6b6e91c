//! What a host and a guest say to each other, and what each stores. Nothing here opens a socket.
//!
//! The `exchange` turns a person's acts into `message`s, and messages into changes of the series.
//! The `welcome_check` decides whether a guest believes the host after a break in the link. A
//! `remote_match` is what each side stores so that it can resume.

mod exchange;
mod message;
mod remote_match;
mod welcome_check;

pub use exchange::{Consequences, Exchange};
pub use message::{Message, PeerStatus};
pub use remote_match::{Endpoint, RemoteMatch};

#[cfg(test)]
mod tests;
