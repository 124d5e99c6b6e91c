//! Finding a host: addresses, this machine's interfaces, and broadcasts.

pub mod address;
pub mod broadcast;
pub mod interfaces;
