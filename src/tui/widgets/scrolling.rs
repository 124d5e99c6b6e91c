//! Scrolling a list that has no selection of its own, and the bar that shows how far.

use ratatui::prelude::*;
use ratatui::widgets::{List, ListState, Scrollbar, ScrollbarOrientation, ScrollbarState};

use crate::tui::drawing::theme;
use crate::tui::input::Scroll;

/// ratatui's list state, with the height that a page had in the last frame.
#[derive(Default)]
pub struct ScrollState {
    list: ListState,
    height: u16,
    /// Whether it has been scrolled away from the line that it would otherwise keep in view.
    detached: bool,
}

impl ScrollState {
    pub fn scroll(&mut self, by: Scroll) {
        *self.list.offset_mut() = self.list.offset().saturating_add_signed(by.lines(self.height));
        self.detached = true;
    }

    pub const fn follow(&mut self) {
        self.detached = false;
    }

    /// Draws a list of `count` lines, keeping `focus` and its neighbours in view unless it has been
    /// scrolled away. Only the lines near the view are asked for, so a long list is no dearer.
    pub fn render<'a>(
        &mut self,
        area: Rect,
        buffer: &mut Buffer,
        count: usize,
        focus: Option<usize>,
        line: impl Fn(usize) -> Line<'a>,
    ) {
        self.height = area.height;
        let height = usize::from(area.height);
        let last_page = count.saturating_sub(height);
        let offset = self.list.offset().min(last_page);
        self.detached &= offset < last_page || focus.is_none_or(|focus| focus < offset);
        let focus = focus.filter(|_| !self.detached);
        let around = focus.unwrap_or(offset);
        let (start, end) = (around.saturating_sub(height), (around + height).min(count));
        let mut near = ListState::default()
            .with_offset(offset.saturating_sub(start))
            .with_selected(focus.map(|focus| focus - start));
        let list = List::new((start..end).map(line)).scroll_padding(1);
        StatefulWidget::render(list, area, buffer, &mut near);
        *self.list.offset_mut() = start + near.offset();
        scrollbar(area, buffer, count, self.list.offset());
    }
}

/// In the last column of a list's area, if the list does not fit.
pub fn scrollbar(area: Rect, buffer: &mut Buffer, count: usize, offset: usize) {
    let hidden = count.saturating_sub(area.height.into());
    if hidden > 0 && !area.is_empty() {
        let mut state = ScrollbarState::new(hidden + 1).position(offset);
        Scrollbar::new(ScrollbarOrientation::VerticalRight)
            .begin_symbol(None)
            .end_symbol(None)
            .track_symbol(None)
            .thumb_symbol("┃")
            .thumb_style(Style::reset().patch(theme::FAINT))
            .render(area, buffer, &mut state);
    }
}
