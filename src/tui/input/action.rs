//! What a person can ask for, whether by key or by mouse.

use tui_input::InputRequest;

use crate::game::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    // These mean something on most screens.
    Move(Direction),
    Confirm,
    Yes,
    No,
    Scroll(Scroll),
    /// Picks the row of a list that has this index. If the row is a setting, it changes in this direction.
    Pick {
        index: usize,
        direction: Direction,
    },
    Scores,
    Help,
    Back,
    Quit,

    // These belong to the welcome screen.
    Resume,
    PlayComputer,
    TwoPlayers,
    TwoMachines,
    Ultimate,
    Learn,
    Puzzles,
    Names,

    /// Types a character in a text field, deletes from it, or moves its cursor.
    Edit(InputRequest),

    // These belong to a board that is in play.
    /// Puts the cursor on a cell.
    Point(Cell),
    /// Puts a mark on a cell.
    Place(Cell),
    Undo,
    Redo,
    Tips,
    /// Shows the answer to a puzzle, or plays the next mark of a forced win.
    Reveal,
    /// Asks whether the person really wants to give up.
    OfferToResign,
    Resign,
    Autoplay,
    Continuous,
    Faster,
    Slower,

    // These belong to a finished game.
    /// Shows the game after so many moves, or at its end if it has fewer.
    GoTo(usize),
    Practise,
    Explore,
    TakeSuggestion,

    // These belong to the host of a match with another machine.
    AnotherBoard,
    NewCode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// Returns one step in this direction, as columns and rows of the board. Rows count upwards.
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, 1),
            Self::Down => (0, -1),
        }
    }

    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// Returns one step through a list: -1 for backward, or 1 for forward.
    pub const fn step(self) -> isize {
        match self {
            Self::Left | Self::Up => -1,
            Self::Right | Self::Down => 1,
        }
    }

    /// Returns the item beside `current` in this direction, in a list whose ends join.
    pub fn cycle<T: Clone + PartialEq>(self, all: &[T], current: &T) -> T {
        let index = all.iter().position(|item| item == current).unwrap_or(0);
        let next = match self {
            Self::Left | Self::Up => (index + all.len() - 1) % all.len(),
            Self::Right | Self::Down => (index + 1) % all.len(),
        };
        all[next].clone()
    }
}

/// How far to scroll a list. A negative number scrolls up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroll {
    Lines(isize),
    Pages(isize),
}

impl Scroll {
    /// Returns the distance in lines, for a list of this height. A page keeps one line of the page
    /// before it in view.
    pub fn lines(self, height: u16) -> isize {
        let lines_per_page = (height as isize - 1).max(1);
        match self {
            Self::Lines(lines) => lines,
            Self::Pages(pages) => pages * lines_per_page,
        }
    }
}
