//! What goes into the app, and what comes out of it.

use super::menu::Row;
use crate::game::Cell;
use crate::history::SavedGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// In columns and rows of the board.
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, 1),
            Self::Down => (0, -1),
        }
    }

    /// The next place in a list that goes round.
    pub const fn round(self, index: usize, count: usize) -> usize {
        (index as isize + self.step()).rem_euclid(count as isize) as usize
    }

    /// Backward or forward in a list.
    pub const fn step(self) -> isize {
        match self {
            Self::Left | Self::Up => -1,
            Self::Right | Self::Down => 1,
        }
    }
}

/// Something that a person asked for, whether by key or by mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Direction),
    Confirm,
    /// `Confirm`, unless it only ends a typed "yes" or "no".
    Enter,
    Digit(u8),
    Erase,
    Place(Cell),
    Yes,
    No,
    /// A later letter of "yes" or "no".
    Spell,
    Autoplay,
    Continuous,
    Faster,
    Slower,
    Tips,
    Undo,
    Redo,
    /// Acts on a row of the welcome menu as this key would.
    Pick(Row, Direction),
    /// Opens the past game at this place in the list.
    Open(usize),
    /// To this line, or with `None` back to where the list follows the game.
    Scroll(Option<usize>),
    Scores,
    Help,
    Back,
    Quit,
}

/// Something that only the world outside the app can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Save(Box<SavedGame>),
    Quit,
}
