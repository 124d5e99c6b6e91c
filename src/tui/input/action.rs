//! What a person can ask for, whether by key or by mouse.

use ratatui::layout::{Position, Rect};

use crate::game::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Direction),
    Confirm,
    /// Puts the cursor on a cell.
    Point(Cell),
    Place(Cell),
    /// Picks a row of a list. A setting moves that way.
    Pick(usize, Direction),
    Resume,
    PlayComputer,
    TwoPlayers,
    TwoMachines,
    Ultimate,
    Learn,
    TakeSuggestion,
    Names,
    Type(char),
    Erase,
    Puzzles,
    Yes,
    No,
    Autoplay,
    Continuous,
    Faster,
    Slower,
    Tips,
    Practise,
    Explore,
    /// Shows a finished game after so many moves, or at its end.
    GoTo(usize),
    Reveal,
    Undo,
    /// Asks first.
    OfferToResign,
    Resign,
    AnotherBoard,
    NewCode,
    Redo,
    Scroll(Scroll),
    Scores,
    Help,
    Back,
    Quit,
}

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

    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// Backward or forward in a list.
    pub const fn step(self) -> isize {
        match self {
            Self::Left | Self::Up => -1,
            Self::Right | Self::Down => 1,
        }
    }

    /// The item beside `current`, in a list whose ends join.
    pub fn cycle<T: Clone + PartialEq>(self, all: &[T], current: &T) -> T {
        let index = all.iter().position(|item| item == current).unwrap_or(0);
        all[(index as isize + self.step()).rem_euclid(all.len() as isize) as usize].clone()
    }
}

/// Up is negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroll {
    Lines(isize),
    Pages(isize),
}

impl Scroll {
    /// A page keeps one line of the last in view.
    pub fn lines(self, height: u16) -> isize {
        match self {
            Self::Lines(lines) => lines,
            Self::Pages(pages) => pages * (height as isize - 1).max(1),
        }
    }
}

/// Which lines of a screen's list were in view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    pub top: usize,
    pub height: u16,
    /// The top line of the last page.
    pub last_top: usize,
    /// Whether the last page holds the line that the list follows.
    pub ends_on_focus: bool,
}

/// What a frame showed where, so that a click or a scroll acts on what the person saw.
#[derive(Default)]
pub struct Hotspots {
    clicks: Vec<(Rect, Action)>,
    pub viewport: Viewport,
    /// Where the terminal's own cursor goes, for a screen reader or a magnifier to follow.
    pub selection: Option<Position>,
}

impl Hotspots {
    pub fn add(&mut self, area: Rect, action: Action) {
        self.clicks.push((area, action));
    }

    pub fn at(&self, position: Position) -> Option<Action> {
        self.clicks.iter().rev().find(|(area, _)| area.contains(position)).map(|hit| hit.1)
    }
}
