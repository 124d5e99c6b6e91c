//! A list that scrolls, with a bar that shows how far.

use ratatui::prelude::*;
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState};

use crate::tui::drawing::{Surface, theme};
use crate::tui::input::{Scroll, Viewport};

/// The top line, while a list is scrolled away from the line that it would otherwise follow.
#[derive(Clone, Copy, Default)]
pub struct Scrolled(Option<usize>);

impl Scrolled {
    pub fn scroll(&mut self, by: Scroll, view: Viewport) {
        let top = self.0.unwrap_or(view.top).saturating_add_signed(by.lines(view.height));
        self.0 = (top < view.last_top || !view.ends_on_focus).then_some(top.min(view.last_top));
    }

    /// Draws a list of `count` lines, and returns the rows that they took. Unless it is scrolled, it
    /// moves as little as keeps `focus` and its neighbours in view.
    pub fn draw<'a>(
        self,
        surface: &mut Surface,
        area: Rect,
        count: usize,
        focus: usize,
        line: impl Fn(usize) -> Line<'a>,
    ) -> Vec<(usize, Rect)> {
        let height = usize::from(area.height);
        let (last_top, margin) = (count.saturating_sub(height), usize::from(height > 2));
        let (least, most) =
            ((focus + 1 + margin).saturating_sub(height), focus.saturating_sub(margin));
        let following = surface.hotspots.viewport.top.min(most).max(least);
        let top = self.0.unwrap_or(following).min(last_top);
        surface.hotspots.viewport =
            Viewport { top, height: area.height, last_top, ends_on_focus: focus >= last_top };
        let rows = Vec::from_iter((top..count).zip(area.rows()));
        rows.iter().for_each(|&(index, row)| surface.render(line(index), row));
        let focused = rows.iter().find(|&&(index, _)| index == focus).or(rows.first());
        surface.hotspots.selection =
            surface.hotspots.selection.or(focused.map(|(_, row)| row.as_position()));
        if last_top > 0 && !area.is_empty() {
            Scrollbar::new(ScrollbarOrientation::VerticalRight)
                .begin_symbol(None)
                .end_symbol(None)
                .track_symbol(None)
                .thumb_symbol("┃")
                .thumb_style(Style::reset().patch(theme::FAINT))
                .render(area, surface.buffer, &mut ScrollbarState::new(last_top + 1).position(top));
        }
        rows
    }
}
