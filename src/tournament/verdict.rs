//! What a check found out about a player.

use super::examinee::{keeps_value, named_place};
use crate::game::{Cells, Game, Mark};
use crate::play::advance;
use crate::players::{BotFault, Reply};

#[derive(Debug, Default)]
pub struct Verdict {
    /// How many its own play led to. The check ends once it has both a mistake and a loss.
    pub positions: u64,
    /// Why a verdict of "perfect" would be no proof.
    pub sample: Option<Sample>,
    /// Its game ends with the mistake, or with a forfeit.
    pub mistake: Option<Example>,
    /// From a start that was not lost.
    pub loss: Option<Example>,
    /// If it was asked about every position: in how many it was right, and how many there are.
    pub everywhere: Option<(usize, usize)>,
    /// Whether swapping rows and columns would explain its mistakes.
    pub seems_to_swap: bool,
    /// Whether a fresh process, asked only about the position of the mistake, answered well.
    pub is_right_alone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// It gave two answers to one question.
    Varies,
    /// The board is too large to try every order of moves.
    OneOrder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// The player's.
    pub side: Mark,
    pub game: Game,
    pub fault: Option<BotFault>,
}

impl Example {
    pub(super) fn new(side: Mark, game: &Game, reply: &Reply) -> Self {
        let mut game = game.clone();
        advance(&mut game, reply);
        let fault = if let Reply::Forfeit(fault) = reply { Some(fault.clone()) } else { None };
        Self { side, game, fault }
    }

    /// The game as the player was asked about it.
    pub fn question(&self) -> Game {
        let mut game = self.game.clone();
        game.undo_to(game.moves().len() - usize::from(self.fault.is_none()));
        game
    }

    /// Whether it failed before it had named any cell.
    pub fn has_nothing_to_show(&self) -> bool {
        self.game.moves().is_empty() && self.answer().is_none()
    }

    /// The column and the row that it answered, if it named any.
    pub fn answer(&self) -> Option<(i64, i64)> {
        let last_move = || self.game.moves().last().copied().map(Reply::Move);
        named_place(self.game.rules(), &self.fault.clone().map(Reply::Forfeit).or_else(last_move)?)
    }

    pub fn right_moves(&self) -> Cells {
        let position = *self.question().position();
        position.legal_moves().filter(|cell| keeps_value(&position, cell))
    }
}
