//! The messages between a host and a guest. Each is a line of JSON inside the encrypted channel.
//!
//! These words are used here:
//!
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - A *series* is the games that are played one after another, with their score.
//! - An *act* is something that a person does to a series, such as a move, a resignation or asking
//!   to undo.
//! - A *snapshot* is the state of a series, as it is sent or stored.

use serde::{Deserialize, Serialize};

use crate::game::Mark;
use crate::play::{Act, Series, Snapshot};
use crate::players::Name;

/// The side that the host plays.
pub const HOST: Mark = Mark::X;
/// The side that the guest plays.
pub const GUEST: Mark = Mark::O;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// The guest's first message on a connection, with the guest's name.
    Hello { name: Name },
    /// The host's first message on a connection, with the host's name and the series as it stands.
    Welcome { name: Name, state: Box<Snapshot> },
    /// The guest asks the host to apply an act.
    Request(Request),
    /// The host reports that it has applied an act, which may be either side's.
    Done { by: Mark, act: Act },
    /// The host reports that the guest's oldest unanswered request came too late.
    Declined,
    /// Either side tells the other how it stands: once after the welcome, and whenever that changes.
    Status(PeerStatus),
    /// Either side shows that it is still there, when it has nothing else to say.
    Ping,
    /// Either side says that it is leaving.
    Bye,
}

/// What one side says of itself, so that the other knows whether to wait for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeerStatus {
    /// How many of the match's games this side has seen end, and has saved.
    pub finished_games: u64,
    /// Whether this side would be offered the match again if it quit now.
    pub can_resume: bool,
}

/// An act that the guest asks for, and the state of the series that the guest saw at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub act: Act,
    /// The number of the game that was on the guest's board.
    #[serde(rename = "game")]
    pub game_number: u64,
    /// How many times the guest had seen the board change.
    #[serde(rename = "changes")]
    pub board_changes: u64,
}

impl Request {
    /// Returns whether the request still applies to the series. A resignation applies for the whole
    /// of its game, and any other act only to the board that the guest saw.
    pub fn is_current(&self, series: &Series) -> bool {
        let is_same_game = self.game_number == series.round.number;
        if self.act == Act::Resign {
            return is_same_game;
        }
        is_same_game && self.board_changes == series.board_changes
    }
}
