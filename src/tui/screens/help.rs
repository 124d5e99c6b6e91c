//! The help screen. It lists the keys of the screen that it was opened from, then the other keys, and
//! then the signs that can appear on the board.

use ratatui::prelude::*;

use super::{Screen, Transition};
use crate::game::Rules;
use crate::tui::drawing::{Surface, theme, wrap_evenly};
use crate::tui::input::{Action, Context, Hint, Scroll, keymap};
use crate::tui::model::Session;
use crate::tui::widgets::ScrollPosition;

const MAX_PANEL_WIDTH: u16 = 78;
/// The panel's border takes a row above the text and a row below it.
const BORDER_HEIGHT: u16 = 2;
/// The columns of the panel that its border, its padding and the scrollbar take.
const MARGIN_WIDTH: u16 = 5;
const KEY_LABEL_WIDTH: u16 = 11;
const RULE_NUMBER_WIDTH: u16 = 3;

/// A label, such as a key or a sign, and the text that explains it.
type HelpEntry = (&'static str, &'static str);

const SIGNS: [HelpEntry; 5] = [
    ("● or (X)", "The last move"),
    ("*", "The best cells, or in a review the better ones"),
    ("↑ mistake", "In a review, the move that went wrong"),
    ("━━→", "A line that is about to be made, where the arrow points"),
    ("x or o", "A small mark is a move that could be made, but has not been"),
];

const ULTIMATE_RULES: [HelpEntry; 5] = [
    ("1.", "Three in a row wins a small board."),
    ("2.", "Three won boards in a row win the game."),
    ("3.", "The cell you mark names the board where the other side plays."),
    ("4.", "A won or full board is closed. Sent there, you play anywhere."),
    ("5.", "With no line of boards it is a draw, unless most boards wins."),
];

pub struct HelpScreen {
    /// The context of the screen that the help was opened from.
    opened_from: Context,
    rules: Rules,
    scrolled: ScrollPosition,
}

impl HelpScreen {
    pub fn new(opened_from: Context, rules: Rules) -> Self {
        Self { opened_from, rules, scrolled: ScrollPosition::default() }
    }

    fn sections(&self) -> Vec<HelpSection> {
        let mut sections = Vec::new();
        if self.rules.is_ultimate() {
            sections.push(HelpSection::new("Ultimate", &ULTIMATE_RULES, RULE_NUMBER_WIDTH));
        }

        let keys = keymap::help_in(self.opened_from);
        sections.push(HelpSection::new("Keys here", &keys.here, KEY_LABEL_WIDTH));
        sections.push(HelpSection::new("Keys elsewhere", &keys.elsewhere, KEY_LABEL_WIDTH));
        sections.push(HelpSection::new("Signs", &SIGNS, KEY_LABEL_WIDTH));
        sections
    }

    /// Returns the whole help, wrapped for a panel in `area`, with a blank line between its sections.
    fn lines(&self, area: Rect) -> Vec<Line<'static>> {
        let width = area.width.min(MAX_PANEL_WIDTH) - MARGIN_WIDTH;
        let mut lines = Vec::new();
        for section in self.sections() {
            if !lines.is_empty() {
                lines.push(Line::default());
            }
            lines.extend(section.lines(width));
        }
        lines
    }
}

impl Screen for HelpScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match action {
            Action::Back | Action::Help | Action::Confirm => return Transition::Close,
            Action::Move(direction) if direction.is_vertical() => {
                self.scrolled.scroll(Scroll::Lines(direction.step()), session.viewport);
            }
            Action::Scroll(distance) => self.scrolled.scroll(distance, session.viewport),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, _: &Session) {
        let lines = self.lines(area);
        let height = lines.len() as u16 + BORDER_HEIGHT;
        let panel_area = area.centered(Constraint::Max(MAX_PANEL_WIDTH), Constraint::Max(height));
        let text_area = surface.render_block(theme::panel("Help"), panel_area);
        self.scrolled.draw_list(surface, text_area, lines.len(), 0, |index| lines[index].clone());
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let body = session.body();
        let height = self.lines(body).len() as u16 + BORDER_HEIGHT;

        let mut hints = Vec::new();
        if height > body.height {
            hints.push((keymap::LIST_ROWS, "scroll"));
        }
        hints.push((keymap::BACK, "back"));
        hints
    }

    fn context(&self, _: &Session) -> Context {
        Context::Help
    }
}

/// A title, and under it a column of labels beside a column of texts.
struct HelpSection {
    title: &'static str,
    entries: Vec<HelpEntry>,
    label_width: u16,
}

impl HelpSection {
    fn new(title: &'static str, entries: &[HelpEntry], label_width: u16) -> Self {
        Self { title, entries: entries.to_vec(), label_width }
    }

    /// Returns the section's lines. A long text wraps under itself, and not under its label.
    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let text_width = width - self.label_width;
        let label_width = usize::from(self.label_width);

        let mut lines = vec![Line::styled(self.title, theme::FAINT)];
        for &(label, text) in &self.entries {
            for (index, row) in wrap_evenly(text, text_width).into_iter().enumerate() {
                let label = if index == 0 { label } else { "" };
                let label = Span::styled(format!("{label:label_width$}"), theme::STRONG);
                lines.push(Line::from(vec![label, Span::raw(row)]));
            }
        }
        lines
    }
}
