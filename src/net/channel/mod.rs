//! The secure channel between a host and a guest.
//!
//! The guest shows one of the `credentials`, a code or a key, in the `handshake`. The host's `gate`
//! decides whether to accept it. The handshake gives both sides the keys for the `encryption`, and
//! a `connection` then carries lines of JSON through it. Nothing here knows what the lines mean.
//!
//! These words are used here:
//!
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - The *code* is the nine digits that the host shows and the guest types.
//! - The *key* is the secret that both sides make from the code, and use to reconnect.

mod connection;
mod credentials;
mod encryption;
mod gate;
pub mod handshake;

use std::io;

pub use connection::{Connection, DeadlineStream, Reader, SETUP_TIMEOUT, SILENCE_TIMEOUT, Writer};
pub use credentials::{Code, Invitation, Key};
pub use gate::{CodeChange, Gate};

/// Returns the error for bytes that this program would never have sent, whatever is wrong with
/// them.
pub fn invalid_data() -> io::Error {
    io::ErrorKind::InvalidData.into()
}
