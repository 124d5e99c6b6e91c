//! What a link reports.

use super::{Code, Message};

#[derive(Clone, Debug)]
pub enum Event {
    /// The host can be reached by these codes, the likeliest first.
    Listening(Vec<Code>),
    /// A guest has given the secret.
    Arrived,
    Message(Message),
    /// The other side has said goodbye.
    Left,
    /// The connection has broken. A guest goes on trying to come back.
    Lost,
    /// It has given up, for this reason.
    Failed(String),
}
