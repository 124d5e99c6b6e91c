//! What a frame showed where, so that a click or a scroll acts on what the person saw.

use ratatui::layout::{Position, Rect};

use super::action::Action;

/// The parts of a frame that the mouse and the scrolling keys can act on. Drawing fills it in.
#[derive(Default)]
pub struct Hotspots {
    clickable: Vec<(Rect, Action)>,
    pub viewport: Viewport,
    /// Where the terminal's own cursor goes, for a screen reader or a magnifier to follow.
    pub selection: Option<Position>,
    /// Whether the frame shows something that the person may want to select and copy, such as a code.
    pub has_text_to_copy: bool,
}

impl Hotspots {
    /// Makes a click in this area do this action.
    pub fn add(&mut self, area: Rect, action: Action) {
        self.clickable.push((area, action));
    }

    /// Returns what a click here does. Where areas overlap, the one that was drawn last counts.
    pub fn at(&self, position: Position) -> Option<Action> {
        let (_, action) = self.clickable.iter().rfind(|(area, _)| area.contains(position))?;
        Some(*action)
    }
}

/// Which lines of a screen's list were in view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    /// The index of the first line in view.
    pub top: usize,
    pub height: u16,
    /// The index of the first line of the list's last page.
    pub last_top: usize,
    /// Whether the last page holds the line that the list follows.
    pub ends_on_focus: bool,
}
