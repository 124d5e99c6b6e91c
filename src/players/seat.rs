//! A seat gives the moves of a level or a bot. It may take time to answer, and a bot may forfeit.

use std::time::Duration;

use super::fault::BotFault;
use crate::dice::Roll;
use crate::engine::{Cancel, Computer, Level};
use crate::game::{Cell, Game, Mark, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Move(Cell),
    Forfeit(BotFault),
    /// A person has gone, and the game stays unfinished.
    Leave,
}

pub trait Seat {
    /// Gets ready to play, if it is not yet. Asking for a move does this too.
    fn start(&mut self, _: Rules, _: &Cancel) -> Result<(), BotFault> {
        Ok(())
    }
    /// Whether it can play this side of a game that begins with these moves, and if not, why.
    fn can_begin_after(&mut self, _: &Game, _: Mark) -> Result<(), &'static str> {
        Ok(())
    }
    /// From now on a bot is not started afresh after an illegal move.
    fn keep_running_after_illegal_moves(&mut self) {}

    /// For a bot's log.
    fn announce_game(&mut self, _number: u64) {}
    /// How long a bot took over its last move.
    fn last_move_time(&self) -> Duration {
        Duration::ZERO
    }

    /// A move must be legal. The game is not over.
    fn reply(&mut self, game: &Game, roll: Roll, cancel: &Cancel) -> Reply;
}

impl Seat for (Level, Computer) {
    fn reply(&mut self, game: &Game, roll: Roll, cancel: &Cancel) -> Reply {
        Reply::Move(self.1.choose(self.0, game.position(), roll, cancel))
    }
}
