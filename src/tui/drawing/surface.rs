//! The surface that a screen draws one frame on.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Block, StatefulWidget, Widget};

use crate::tui::input::Hotspots;

/// The frame that is being drawn: its buffer, what can be clicked in it, and what the app wants
/// shown on any screen.
pub struct Surface<'a> {
    pub buffer: &'a mut Buffer,
    pub hotspots: &'a mut Hotspots,
    /// Whether only ASCII characters can be shown.
    pub ascii: bool,
    /// A notice, or the move that is being typed. A screen can take the message and draw it in a
    /// place of its own. Otherwise the app draws it above the footer.
    pub message: Option<Line<'static>>,
    /// The small board that the first digit of a move has picked, in a game of ultimate.
    pub picked_board: Option<usize>,
}

impl Surface<'_> {
    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    /// Draws a widget that also records which parts of it can be clicked.
    pub fn render_clickable(&mut self, widget: impl StatefulWidget<State = Hotspots>, area: Rect) {
        widget.render(area, self.buffer, self.hotspots);
    }

    /// Draws the block, and returns the area inside it.
    pub fn render_block(&mut self, block: Block, area: Rect) -> Rect {
        let inner = block.inner(area);
        self.render(block, area);
        inner
    }
}
