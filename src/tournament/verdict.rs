//! What a check found out about a player.
//!
//! A move is *right* if it keeps the win or the draw that the position is worth. A *mistake* is any
//! other reply. A *fault* is the way in which a bot failed to give a legal move, such as crashing
//! or being late. It *forfeits* the game by that.

use super::examinee::{named_coordinates, right_moves};
use crate::game::{Cells, Game, Mark};
use crate::play::apply_reply;
use crate::players::{BotFault, Coordinates, Reply};

/// The result of checking one player. The player is perfect if there is no `mistake`.
#[derive(Debug, Default)]
pub struct Verdict {
    /// How many positions the player's own play led to. The check ends once it has found both a mistake
    /// and a loss, so there may be more.
    pub positions_asked: u64,
    /// Why a verdict of "perfect" would be only a sample, and no proof.
    pub why_sampled: Option<WhySampled>,
    /// The shortest game that ends with the player giving away a win or a draw, or forfeiting.
    pub mistake: Option<CheckedGame>,
    /// The shortest game that the player loses, on a side that perfect play would not lose.
    pub loss: Option<CheckedGame>,
    /// How well the player did in all the positions that a game can reach, if it was asked about
    /// them.
    pub all_positions: Option<AllPositionsScore>,
    /// Whether swapping rows and columns would explain the player's mistakes.
    pub seems_to_swap_rows_and_columns: bool,
    /// Whether a fresh process, asked only about the position of the mistake, answered well.
    pub is_right_when_asked_alone: bool,
}

/// How many of all the positions that a game can reach a player answered rightly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllPositionsScore {
    pub right: usize,
    /// How many positions the player was really asked about. `right` counts among these.
    pub asked: usize,
    /// How many positions there are.
    pub total: usize,
    /// Why the other positions were not asked, if there are any.
    pub why_given_up: Option<WhyGivenUp>,
}

/// The reason why a bot was not asked about all the positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhyGivenUp {
    DidNotStart,
    Late {
        times: usize,
    },
    /// The bot crashed, or answered something other than a cell, in nearly every position.
    BrokeDown {
        times: usize,
    },
}

/// The reason why a check has seen only a sample of what a player might do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhySampled {
    /// The player gave two different answers to one question.
    Varies,
    /// The board is too large to try every order of moves.
    OneOrder,
}

/// A game that shows a player's mistake, or its loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckedGame {
    /// The side that the checked player had.
    pub side: Mark,
    pub game: Game,
    /// The fault with which the player forfeited the game, if it did.
    pub fault: Option<BotFault>,
}

impl CheckedGame {
    /// Returns the checked game in which `game` goes on with one more reply.
    pub(super) fn after_reply(side: Mark, game: &Game, reply: &Reply) -> Self {
        let mut game = game.clone();
        apply_reply(&mut game, reply);
        let fault = match reply {
            Reply::Forfeit(fault) => Some(fault.clone()),
            Reply::Move(_) | Reply::Leave => None,
        };
        Self { side, game, fault }
    }

    /// Returns the game as it stood when the player was asked for its last reply.
    pub fn game_before_last_reply(&self) -> Game {
        let move_count = self.game.moves().len();
        // A forfeit has added no move to the game.
        let moves_before_reply = if self.fault.is_some() { move_count } else { move_count - 1 };

        let mut game = self.game.clone();
        game.undo_to(moves_before_reply);
        game
    }

    /// Returns whether the player failed on the empty board, without naming any cell.
    pub fn named_no_cell_on_empty_board(&self) -> bool {
        self.game.moves().is_empty() && self.answered_coordinates().is_none()
    }

    /// Returns the coordinates that the player's last reply named, if it named any.
    pub fn answered_coordinates(&self) -> Option<Coordinates> {
        let last_reply = match &self.fault {
            Some(fault) => Reply::Forfeit(fault.clone()),
            None => Reply::Move(*self.game.moves().last()?),
        };
        named_coordinates(self.game.rules(), &last_reply)
    }

    /// Returns the moves that would have been right in place of the player's last reply.
    pub fn right_moves(&self) -> Cells {
        right_moves(self.game_before_last_reply().position())
    }
}
