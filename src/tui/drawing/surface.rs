//! One frame in the making: its buffer, and what can be clicked in it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Block, StatefulWidget, Widget};

use crate::tui::input::Hotspots;

pub struct Surface<'a> {
    pub buffer: &'a mut Buffer,
    pub hotspots: &'a mut Hotspots,
    pub ascii: bool,
    /// A notice, or the move being typed. Unless the screen takes it, it goes above the footer.
    pub message: Option<Line<'static>>,
    /// In ultimate: the small board that a first digit has picked.
    pub picked_board: Option<usize>,
}

impl Surface<'_> {
    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    pub fn render_clickable(&mut self, widget: impl StatefulWidget<State = Hotspots>, area: Rect) {
        widget.render(area, self.buffer, self.hotspots);
    }

    /// Draws the block, and returns the area inside it.
    pub fn frame(&mut self, block: Block, area: Rect) -> Rect {
        let inner = block.inner(area);
        self.render(block, area);
        inner
    }
}
