//! What a side can do to a series, and what comes of it.

use serde::{Deserialize, Serialize};

use crate::game::{Cell, IllegalMove, Mark, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Move(Cell),
    Resign,
    /// At one keyboard it happens at once. Between two machines, once both sides want it.
    Want(Proposal),
    Refuse(Proposal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    /// Going back to before this side's last move.
    Undo(Mark),
    AnotherGame,
    /// Another game, on this board. Only X, who is the host, proposes one.
    Board(Rules),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A mark was placed or taken back, and the game goes on.
    Moved,
    Ended,
    /// Another game is on the board.
    Began,
    /// A side wanted or refused something, and the board is as it was.
    Said,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActNotAllowed {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("nothing to undo")]
    NothingToUndo,
    #[error("a bot cannot take a move back in this game")]
    BotCannotUndo,
    #[error("the board can be changed between games")]
    InTheMiddle,
    #[error("wait for your friend to come back")]
    NobodyThere,
    #[error("that is the most games in one sitting")]
    TooManyGames,
    /// It answers no question, or asks one while another is open.
    #[error("there is nothing to do")]
    Needless,
}
