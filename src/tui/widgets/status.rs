//! The lines under a board: a headline, something beside it, and a sentence below.

use ratatui::prelude::*;
use ratatui::widgets::{Paragraph, Wrap};

use super::Buttons;
use crate::tui::input::Hotspots;

const GAP: &str = "   ";
/// A longer line than this is hard to read.
const WIDEST: u16 = 110;

pub struct Status<'a> {
    pub headline: Line<'a>,
    /// On the next row, if there is no room beside the headline.
    pub aside: Buttons<'a>,
    pub detail: Text<'a>,
}

impl StatefulWidget for Status<'_> {
    type State = Hotspots;

    fn render(self, mut area: Rect, buffer: &mut Buffer, hotspots: &mut Hotspots) {
        let headline = Buttons::default().text(self.headline);
        let rows = match self.aside.width() {
            0 => vec![headline],
            width if headline.width() + GAP.len() as u16 + width <= area.width => {
                vec![headline.text(GAP).then(self.aside)]
            }
            _ => vec![headline, self.aside],
        };
        for buttons in rows.into_iter().take(area.height.into()) {
            buttons.render(Rect { height: 1, ..area }, buffer, hotspots);
            area = Rect { y: area.y + 1, height: area.height - 1, ..area };
        }
        let detail = Paragraph::new(self.detail).centered().wrap(Wrap { trim: true });
        detail.render(area.centered_horizontally(Constraint::Max(WIDEST)), buffer);
    }
}
