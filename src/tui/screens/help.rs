//! The keys of the screen that it was opened from, then the other keys and the signs on the board.

use ratatui::prelude::*;

use super::{Screen, Transition};
use crate::game::Rules;
use crate::tui::drawing::{Surface, theme, wrap_evenly};
use crate::tui::input::keymap::Hint;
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

const ULTIMATE_RULES: [(&str, &str); 5] = [
    ("1.", "Three in a row wins a small board."),
    ("2.", "Three won boards in a row win the game."),
    ("3.", "The cell you mark names the board where the other side plays."),
    ("4.", "A won or full board is closed. Sent there, you play anywhere."),
    ("5.", "With no line of boards it is a draw, unless most boards wins."),
];

pub struct HelpScreen {
    from: Context,
    rules: Rules,
    scrolled: Scrolled,
}

impl Screen for HelpScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match action {
            Action::Back | Action::Help | Action::Confirm => return Transition::Close,
            Action::Move(way) if way.is_vertical() => {
                self.scrolled.scroll(Scroll::Lines(way.step()), session.viewport)
            }
            Action::Scroll(by) => self.scrolled.scroll(by, session.viewport),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, _: &Session) {
        let lines = self.lines(area);
        let area = area.centered(Constraint::Max(WIDEST), Constraint::Max(lines.len() as u16 + 2));
        let inner = surface.frame(theme::panel("Help"), area);
        self.scrolled.draw(surface, inner, lines.len(), 0, |index| lines[index].clone());
    }

    fn context(&self, _: &Session) -> Context {
        Context::Help
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let overflows = self.lines(session.body()).len() + 2 > session.body().height.into();
        let scroll = overflows.then_some((keymap::LIST_ROWS, "scroll"));
        scroll.into_iter().chain([(keymap::BACK, "back")]).collect()
    }
}

impl HelpScreen {
    pub fn new(from: Context, rules: Rules) -> Self {
        Self { from, rules, scrolled: Scrolled::default() }
    }

    /// Each text wraps under itself, not under its label.
    fn lines(&self, area: Rect) -> Vec<Line<'static>> {
        let keymap::HelpInContext { here, elsewhere } = keymap::help_in(self.from);
        let rules = self.rules.is_ultimate().then(|| ("Ultimate", ULTIMATE_RULES.to_vec(), 3));
        let keys = [
            ("Keys here", here, LABEL),
            ("Keys elsewhere", elsewhere, LABEL),
            ("Signs", SIGNS.to_vec(), LABEL),
        ];
        let mut lines = Vec::new();
        for (title, entries, indent) in rules.into_iter().chain(keys) {
            lines.extend([Line::default(), Line::styled(title, theme::FAINT)]);
            // The border, its padding and the scrollbar take five columns.
            let room = area.width.min(WIDEST) - 5 - indent as u16;
            for (mut label, text) in entries {
                for part in wrap_evenly(text, room) {
                    let label = Span::styled(
                        format!("{:indent$}", std::mem::take(&mut label)),
                        theme::STRONG,
                    );
                    lines.push(Line::from(vec![label, part.into()]));
                }
            }
        }
        lines.split_off(1)
    }
}
