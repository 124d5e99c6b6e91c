//! A row of buttons and plain text.

use ratatui::prelude::*;

use crate::tui::drawing::theme;
use crate::tui::input::{Action, Hotspots};

/// Pieces of text that stand side by side, centred in one row. Any of them can be clickable.
#[derive(Default)]
pub struct Buttons<'a> {
    items: Vec<Item<'a>>,
}

struct Item<'a> {
    text: Line<'a>,
    /// What a click on the text does. Plain text has no action.
    on_click: Option<Action>,
}

impl<'a> Buttons<'a> {
    /// Returns a row that asks a question, with a button for yes and a button for no.
    pub fn yes_or_no(question: impl Into<String>) -> Self {
        Self::default()
            .text(Line::styled(question.into(), theme::STRONG))
            .text("  ")
            .button(theme::key_hint("y", "yes"), Action::Yes)
            .text("  ")
            .button(theme::key_hint("n", "no"), Action::No)
    }

    /// Appends text that cannot be clicked.
    pub fn text(self, text: impl Into<Line<'a>>) -> Self {
        self.button(text, None)
    }

    /// Appends text that does `action` when it is clicked. With no action, it is plain text.
    pub fn button(mut self, text: impl Into<Line<'a>>, action: impl Into<Option<Action>>) -> Self {
        self.items.push(Item { text: text.into(), on_click: action.into() });
        self
    }

    /// Appends all the buttons and text of another row.
    pub fn append(mut self, other: Self) -> Self {
        self.items.extend(other.items);
        self
    }

    /// Returns how many columns the whole row takes.
    pub fn width(&self) -> u16 {
        self.items.iter().map(Item::width).sum()
    }
}

impl Item<'_> {
    fn width(&self) -> u16 {
        self.text.width() as u16
    }
}

impl StatefulWidget for Buttons<'_> {
    type State = Hotspots;

    fn render(self, row: Rect, buffer: &mut Buffer, hotspots: &mut Hotspots) {
        let left_margin = row.width.saturating_sub(self.width()) / 2;
        let mut x = row.x + left_margin;

        for item in self.items {
            let width = item.width();
            let visible_area = Rect::new(x, row.y, width, 1).intersection(row);
            item.text.render(visible_area, buffer);
            if let Some(action) = item.on_click {
                hotspots.add(visible_area, action);
            }
            x += width;
        }
    }
}
