//! The secure channel: the code, the key, the handshake, the encryption and the connection.

pub mod code;
pub mod connection;
mod encryption;
pub mod gate;
pub mod handshake;
pub mod key;
