//! The one interface through which a level or a bot is asked for its moves.

use std::time::Duration;

use super::fault::BotFault;
use crate::dice::Roll;
use crate::engine::{Cancel, Computer, Level};
use crate::game::{Cell, Game, Mark, Rules};

/// What a player does when it is asked for a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Move(Cell),
    /// A bot has failed, and loses the game.
    Forfeit(BotFault),
    /// A person has gone, and the game stays unfinished.
    Leave,
}

/// A level or a bot that is ready to be asked for moves, with whatever it keeps between them. It may take
/// time to answer, and a bot may forfeit. A level needs only [`Seat::reply`].
pub trait Seat {
    /// Asks for the next move of a game that is not over. A move that is returned is legal. A level
    /// uses the `roll` to pick among moves that it likes equally.
    fn reply(&mut self, game: &Game, roll: Roll, cancel: &Cancel) -> Reply;

    /// Starts a bot, if it is not running yet. Asking for a move does this too.
    fn start(&mut self, _rules: Rules, _cancel: &Cancel) -> Result<(), BotFault> {
        Ok(())
    }

    /// Checks that the seat can play this side of a game that begins with the moves of `opening`. The
    /// error says why it cannot.
    fn can_begin_after(&mut self, _opening: &Game, _side: Mark) -> Result<(), &'static str> {
        Ok(())
    }

    /// Has a bot's process kept after an illegal move from now on. Usually it is started afresh.
    fn keep_running_after_illegal_moves(&mut self) {}

    /// Notes in a bot's log that the game with this number begins.
    fn announce_game(&mut self, _number: u64) {}

    /// Returns how long a bot took over its last move. A level is not timed.
    fn last_move_time(&self) -> Duration {
        Duration::ZERO
    }
}

/// The seat of one of this program's own levels.
pub struct LevelSeat {
    level: Level,
    computer: Computer,
}

impl LevelSeat {
    pub fn new(level: Level) -> Self {
        Self { level, computer: Computer::default() }
    }
}

impl Seat for LevelSeat {
    fn reply(&mut self, game: &Game, roll: Roll, cancel: &Cancel) -> Reply {
        let cell = self.computer.choose_move(self.level, game.position(), roll, cancel);
        Reply::Move(cell)
    }
}
