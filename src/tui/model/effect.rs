//! What the app asks of the world outside it.

use crate::history::{PeopleChange, Progress, SavedGame};
use crate::net::{Message, RemoteMatch, Role};
use crate::players::Name;

/// Something that only the event loop can do. Effects are carried out in the order in which they were
/// asked for, and before the next key is handled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Storage(StorageEffect),
    Link(LinkEffect),
    Bell,
    Repaint,
    Suspend,
    Quit {
        exit_code: u8,
    },
    /// Quits, and prints this text as an error.
    Fail(String),
}

/// Something to do with the files on disk. The full-screen game saves in no other way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StorageEffect {
    /// Adds a game that has ended, or has been left, to the history.
    SaveGame(Box<SavedGame>),
    SaveProgress {
        person: Name,
        progress: Box<Progress>,
    },
    /// Stores who is playing, or whose the progress with no name is.
    SavePeople(PeopleChange),
    /// Writes the game in play to its draft, from which it is recovered after a crash.
    WriteDraft(Box<SavedGame>),
    RemoveDraft,
    /// Locks the file of a stored match and reads it again, so that only one copy of the program plays
    /// each side. The app is told what came of it.
    ClaimRemoteMatch(Box<RemoteMatch>),
    /// Writes the match with another machine to its file, so that it can be resumed.
    WriteRemoteMatch(Box<RemoteMatch>),
    /// Unlocks the remote match's file, which stays on disk.
    ReleaseRemoteMatch,
    /// Deletes the file of a remote match that nothing can resume, because the file holds its key.
    DeleteRemoteMatch,
    /// Reads the list of stored matches again, because another copy of the program has changed it.
    ListRemoteMatches,
}

/// Something to do with the link to another machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEffect {
    Open(Role),
    Send {
        connection: u64,
        message: Message,
    },
    OfferANewCode,
    /// Ends the connection, and goes on listening.
    Dismiss,
    Close,
}

impl From<StorageEffect> for Effect {
    fn from(effect: StorageEffect) -> Self {
        Self::Storage(effect)
    }
}

impl From<LinkEffect> for Effect {
    fn from(effect: LinkEffect) -> Self {
        Self::Link(effect)
    }
}
