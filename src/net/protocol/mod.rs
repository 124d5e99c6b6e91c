//! The protocol: the messages, the exchange that keeps both sides in step, and the stored remote match.

pub mod exchange;
pub mod message;
pub mod remote_match;

#[cfg(test)]
mod tests;
