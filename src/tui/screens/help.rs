//! Every key, and what the signs on the board mean.

use ratatui::prelude::*;

use super::{Screen, Transition};
use crate::tui::drawing::{Surface, theme, wrap_evenly};
use crate::tui::input::keymap::{Hint, key_help};
use crate::tui::input::{Action, Context, Scroll, keymap};
use crate::tui::model::Session;
use crate::tui::widgets::Scrolled;

const LABEL: usize = 11;
const SIGNS: [(&str, &str); 5] = [
    ("● or (X)", "The last move"),
    ("*", "The best cells, or in a review the better ones"),
    ("?? or ?", "A move that threw away a win or a draw, or that looks far worse"),
    ("?!", "A move that ignored a threat in plain sight"),
    ("!", "In a review, where the other side strikes next"),
];

const WIDEST: u16 = 78;

#[derive(Default)]
pub struct HelpScreen(Scrolled);

impl Screen for HelpScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match action {
            Action::Back | Action::Help | Action::Confirm => return Transition::Close,
            Action::Move(way) if way.is_vertical() => {
                self.0.scroll(Scroll::Lines(way.step()), session.viewport)
            }
            Action::Scroll(by) => self.0.scroll(by, session.viewport),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, _: &Session) {
        let lines = lines(area);
        let area = area.centered(Constraint::Max(WIDEST), Constraint::Max(lines.len() as u16 + 2));
        let inner = surface.frame(theme::panel("Keys"), area);
        self.0.draw(surface, inner, lines.len(), 0, |index| lines[index].clone());
    }

    fn context(&self) -> Context {
        Context::Help
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let overflows = lines(session.body()).len() + 2 > session.body().height.into();
        let scroll = overflows.then_some((keymap::UP_DOWN, "scroll"));
        scroll.into_iter().chain([(keymap::BACK, "back")]).collect()
    }
}

/// Each text wraps under itself, not under its label.
fn lines(area: Rect) -> Vec<Line<'static>> {
    // The border, its padding and the scrollbar take five columns.
    let room = usize::from(area.width.min(WIDEST)) - 5 - LABEL;
    let mut lines = Vec::new();
    for (mut label, text) in key_help().chain([("", "")]).chain(SIGNS) {
        for part in wrap_evenly(text, room as u16) {
            let label =
                Span::styled(format!("{:LABEL$}", std::mem::take(&mut label)), theme::STRONG);
            lines.push(Line::from(vec![label, part.into()]));
        }
    }
    lines
}
