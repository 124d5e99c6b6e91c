//! Messages that are drawn over a screen, or in place of one.

use ratatui::prelude::*;
use ratatui::widgets::{Clear, Paragraph, Wrap};

use crate::tui::drawing::{theme, wrap_lines};

/// A message that is wrapped and centred at the bottom of its area, over whatever is there.
pub struct BottomMessage<'a>(pub Line<'a>);

impl Widget for BottomMessage<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self(message) = self;
        let rows = wrap_lines(&[message], area.width);
        let height = (rows.len() as u16).min(area.height);
        let bottom_area = Rect { y: area.bottom() - height, height, ..area };

        Clear.render(bottom_area, buffer);
        Text::from(rows).centered().render(bottom_area, buffer);
    }
}

/// The message that replaces a screen when the window is too small for it.
pub struct WindowTooSmall {
    /// The smallest window that holds the screen.
    pub needed: Size,
    /// Whether the screen shows a board. If so the menu, which needs less room, is a way out.
    pub has_board: bool,
}

impl WindowTooSmall {
    /// In a narrower window than this the lines may wrap, so they start at the top.
    const MIN_WIDTH_TO_CENTRE: u16 = 25;
}

impl Widget for WindowTooSmall {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let keys = if self.has_board { "Esc goes back, q quits" } else { "q quits" };
        let lines = vec![
            Line::styled("Window too small", theme::STRONG),
            Line::from(format!("Needs {}, has {}", self.needed, area.as_size())),
            Line::styled(keys, theme::FAINT),
        ];

        let text_area = if area.width >= Self::MIN_WIDTH_TO_CENTRE {
            area.centered_vertically(Constraint::Length(lines.len() as u16))
        } else {
            area
        };
        Paragraph::new(lines).centered().wrap(Wrap { trim: true }).render(text_area, buffer);
    }
}
