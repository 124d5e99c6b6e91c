//! What the app asks of the world outside it.

use crate::history::{Progress, SavedGame};
use crate::net::{Message, Role};

/// Something that only the event loop can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Save(Box<SavedGame>),
    SaveProgress(Box<Progress>),
    Link(LinkEffect),
    Bell,
    Repaint,
    Suspend,
    /// With an exit code.
    Quit(u8),
    /// Quits, and prints this as an error.
    Fail(String),
}

/// What to do with the link to another machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEffect {
    Open(Role),
    /// Down the connection with this number.
    Send(u64, Message),
    OfferANewCode,
    /// Ends the connection, and goes on listening.
    Dismiss,
    Close,
}
