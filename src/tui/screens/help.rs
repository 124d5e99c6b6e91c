//! Every key, and what the signs on the board mean.

use ratatui::prelude::*;

use super::{Screen, Transition};
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::keymap::{Hint, key_help};
use crate::tui::input::{Action, Context, Scroll, keymap};
use crate::tui::model::Session;
use crate::tui::widgets::ScrollState;

const LABEL: usize = 11;
const SIGNS: [(&str, &str); 3] = [
    ("● or (X)", "The last move"),
    ("*", "The best cells, or in a review the better ones"),
    ("?? or ?", "A move that threw away a win or a draw, or that looks far worse"),
];

#[derive(Default)]
pub struct HelpScreen {
    scroll: ScrollState,
    overflows: bool,
}

impl Screen for HelpScreen {
    fn update(&mut self, action: Action, _: &mut Session) -> Transition {
        match action {
            Action::Back | Action::Help | Action::Confirm => return Transition::Close,
            Action::Move(way) if way.is_vertical() => self.scroll.scroll(Scroll::Lines(way.step())),
            Action::Scroll(by) => self.scroll.scroll(by),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, surface: &mut Surface, area: Rect, _: &Session) {
        let area = area.centered_horizontally(Constraint::Max(78));
        // The border, its padding and the scrollbar take five columns.
        let room = usize::from(area.width) - 5 - LABEL;
        let rows = key_help().chain([("", "")]).chain(SIGNS);
        let lines = Vec::from_iter(rows.flat_map(|(label, text)| entry(label, text, room)));
        let area = area.centered_vertically(Constraint::Max(lines.len() as u16 + 2));
        let inner = surface.frame(theme::panel("Keys"), area);
        self.overflows = lines.len() > inner.height.into();
        self.scroll.render(inner, surface.buffer, lines.len(), None, |index| lines[index].clone());
    }

    fn context(&self) -> Context {
        Context::Help
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        let scroll = self.overflows.then_some((keymap::UP_DOWN, "scroll"));
        scroll.into_iter().chain([(keymap::BACK, "back")]).collect()
    }
}

/// The text wraps under itself, not under its label.
fn entry(label: &str, text: &str, room: usize) -> Vec<Line<'static>> {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    let line = |(label, text): (&str, std::borrow::Cow<str>)| {
        Line::from(vec![
            Span::styled(format!("{label:LABEL$}"), theme::STRONG),
            text.into_owned().into(),
        ])
    };
    labels.zip(textwrap::wrap(text, room)).map(line).collect()
}
