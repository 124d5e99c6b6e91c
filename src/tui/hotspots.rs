//! What a frame put where. The view notes it while drawing, so a click means what the person saw.

use ratatui::layout::{Position, Rect};

use super::app::Action;

#[derive(Default)]
pub struct Hotspots {
    targets: Vec<(Rect, Action)>,
    pub list: Option<List>,
    /// Whether the frame was only a notice that the window is too small.
    pub too_small: bool,
}

/// Where the frame's one scrolling list stands.
#[derive(Clone, Copy)]
pub struct List {
    pub at: usize,
    pub first: usize,
    pub last: usize,
    /// Where it stands when it is left alone.
    pub home: usize,
    pub page: usize,
}

impl Hotspots {
    pub fn add(&mut self, area: Rect, action: Action) {
        self.targets.push((area, action));
    }

    pub fn at(&self, position: Position) -> Option<Action> {
        self.targets
            .iter()
            .rev()
            .find(|(area, _)| area.contains(position))
            .map(|&(_, action)| action)
    }
}

impl List {
    pub fn scroll(self, lines: isize) -> Action {
        let line = self.at.saturating_add_signed(lines).clamp(self.first, self.last);
        Action::Scroll((line != self.home).then_some(line))
    }
}
