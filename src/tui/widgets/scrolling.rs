//! A list that scrolls, with a scrollbar.
//!
//! Every list has one line in focus, such as the selected entry or the move on the board. The list
//! follows that line until the person scrolls it by hand.

use ratatui::prelude::*;
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState};

use crate::tui::drawing::{Surface, theme};
use crate::tui::input::{Scroll, Viewport};

/// The height that shows the line in focus with a neighbour on each side.
const MIN_HEIGHT_FOR_NEIGHBOURS: usize = 3;

/// How far a list has been scrolled by hand. The default follows the line in focus.
#[derive(Clone, Copy, Default)]
pub struct ScrollPosition {
    /// The index of the top line in view, or `None` while the list follows the line in focus.
    top: Option<usize>,
}

impl ScrollPosition {
    /// Scrolls the list, of which the last frame showed `viewport`. If that reaches the last page
    /// and the line in focus is on it, the list follows that line again.
    pub fn scroll(&mut self, by: Scroll, viewport: Viewport) {
        let old_top = self.top.unwrap_or(viewport.top);
        let new_top = old_top.saturating_add_signed(by.lines(viewport.height));

        let reaches_last_page = new_top >= viewport.last_top;
        if reaches_last_page && viewport.ends_on_focus {
            self.top = None;
        } else {
            self.top = Some(new_top.min(viewport.last_top));
        }
    }

    /// Draws the visible part of a list of `line_count` lines, which `line_at` makes from their
    /// indices. `focus` is the index of the line in focus.
    ///
    /// Returns the index of each visible line, with the row that it was drawn in.
    pub fn draw_list<'a>(
        self,
        surface: &mut Surface,
        area: Rect,
        line_count: usize,
        focus: usize,
        line_at: impl Fn(usize) -> Line<'a>,
    ) -> Vec<(usize, Rect)> {
        let previous_top = surface.hotspots.viewport.top;
        let viewport = self.viewport(previous_top, area.height, line_count, focus);
        surface.hotspots.viewport = viewport;

        let rows: Vec<(usize, Rect)> = (viewport.top..line_count).zip(area.rows()).collect();
        for &(index, row) in &rows {
            surface.render(line_at(index), row);
        }
        draw_scrollbar(surface.buffer, area, viewport);

        if surface.hotspots.selection.is_none() {
            surface.hotspots.selection = selection(&rows, focus);
        }
        rows
    }

    /// Works out which lines are in view.
    fn viewport(
        self,
        previous_top: usize,
        height: u16,
        line_count: usize,
        focus: usize,
    ) -> Viewport {
        let wanted_top = match self.top {
            Some(top) => top,
            None => top_that_shows_focus(previous_top, usize::from(height), focus),
        };
        let last_top = line_count.saturating_sub(usize::from(height));
        let ends_on_focus = focus >= last_top;
        Viewport { top: wanted_top.min(last_top), height, last_top, ends_on_focus }
    }
}

/// Returns the top line that is nearest to `previous_top` and keeps the line in focus in view, with
/// its neighbours if there is room.
fn top_that_shows_focus(previous_top: usize, height: usize, focus: usize) -> usize {
    let neighbours = if height >= MIN_HEIGHT_FOR_NEIGHBOURS { 1 } else { 0 };
    let first_wanted = focus.saturating_sub(neighbours);
    let last_wanted = focus + neighbours;

    let max_top = first_wanted;
    let min_top = (last_wanted + 1).saturating_sub(height);
    // `clamp` would panic on a list with no height, where the minimum is above the maximum.
    previous_top.min(max_top).max(min_top)
}

/// Returns where the terminal's cursor goes: to the line in focus if that is in view, and otherwise
/// to the top line.
fn selection(rows: &[(usize, Rect)], focus: usize) -> Option<Position> {
    for &(index, row) in rows {
        if index == focus {
            return Some(row.as_position());
        }
    }
    let (_, top_row) = rows.first()?;
    Some(top_row.as_position())
}

/// Draws the scrollbar over the area's last column, unless the whole list is in view.
fn draw_scrollbar(buffer: &mut Buffer, area: Rect, viewport: Viewport) {
    let shows_whole_list = viewport.last_top == 0;
    if shows_whole_list || area.is_empty() {
        return;
    }

    let position_count = viewport.last_top + 1;
    let mut state = ScrollbarState::new(position_count).position(viewport.top);
    Scrollbar::new(ScrollbarOrientation::VerticalRight)
        .begin_symbol(None)
        .end_symbol(None)
        .track_symbol(None)
        .thumb_symbol("┃")
        .thumb_style(theme::overriding(theme::FAINT))
        .render(area, buffer, &mut state);
}
