//! Pieces of text side by side, centred in one row. Any of them can be clicked.

use ratatui::prelude::*;

use crate::tui::drawing::theme;
use crate::tui::input::{Action, Hotspots};

#[derive(Default)]
pub struct Buttons<'a>(Vec<(Line<'a>, Option<Action>)>);

impl<'a> Buttons<'a> {
    pub fn text(self, text: impl Into<Line<'a>>) -> Self {
        self.button(text, None)
    }

    pub fn button(mut self, text: impl Into<Line<'a>>, action: impl Into<Option<Action>>) -> Self {
        self.0.push((text.into(), action.into()));
        self
    }

    pub fn yes_or_no(question: impl Into<String>) -> Self {
        let buttons = Self::default().text(Line::styled(question.into(), theme::STRONG)).text("  ");
        buttons
            .button(theme::key("y", "yes"), Action::Yes)
            .text("  ")
            .button(theme::key("n", "no"), Action::No)
    }

    pub fn then(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    pub fn width(&self) -> u16 {
        self.0.iter().map(|(line, _)| line.width() as u16).sum()
    }
}

impl StatefulWidget for Buttons<'_> {
    type State = Hotspots;

    fn render(self, row: Rect, buffer: &mut Buffer, hotspots: &mut Hotspots) {
        let mut x = row.x + row.width.saturating_sub(self.width()) / 2;
        for (line, action) in self.0 {
            let width = line.width() as u16;
            let area = Rect::new(x, row.y, width, 1).intersection(row);
            x += width;
            line.render(area, buffer);
            if let Some(action) = action {
                hotspots.add(area, action);
            }
        }
    }
}
