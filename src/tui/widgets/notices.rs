//! What is drawn over a screen, or in place of one.

use ratatui::prelude::*;
use ratatui::widgets::{Clear, Paragraph, Wrap};

use crate::tui::drawing::{theme, wrap_lines};

/// A line at the bottom of its area, over whatever is there.
pub struct BottomLine<'a>(pub Line<'a>);

impl Widget for BottomLine<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let rows = wrap_lines(&[self.0], area.width);
        let height = (rows.len() as u16).min(area.height);
        let area = Rect { y: area.bottom() - height, height, ..area };
        Clear.render(area, buffer);
        Text::from(rows).centered().render(area, buffer);
    }
}

pub struct TooSmall {
    pub needed: Size,
    /// Whether the menu, which needs less room, is a way out.
    pub has_board: bool,
}

impl Widget for TooSmall {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let keys = if self.has_board { "Esc goes back, q quits" } else { "q quits" };
        let lines = vec![
            Line::styled("Window too small", theme::STRONG),
            Line::from(format!("Needs {}, has {}", self.needed, area.as_size())),
            Line::styled(keys, theme::FAINT),
        ];
        let wraps = area.width <= 24;
        let area = if wraps { area } else { area.centered_vertically(Constraint::Length(3)) };
        Paragraph::new(lines).centered().wrap(Wrap { trim: true }).render(area, buffer);
    }
}
