//! Every key, and what the signs on the board mean.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use super::sheet::Sheet;
use super::theme;
use crate::tui::hotspots::List;
use crate::tui::keymap::key_help;

const LABEL: usize = 11;
const SIGNS: [(&str, &str); 3] = [
    ("● or (X)", "The last move"),
    ("*", "A completed line; with tips, the best cells"),
    ("??", "In the log, a move that threw away a win or a draw"),
];

pub fn draw(sheet: &mut Sheet, area: Rect, top: usize) {
    let area = area.centered_horizontally(Constraint::Max(78));
    let room = usize::from(area.width) - 4 - LABEL;
    let rows = key_help().chain([("", "")]).chain(SIGNS);
    let lines: Vec<_> = rows.flat_map(|(label, text)| entry(label, text, room)).collect();

    let area = area.centered_vertically(Constraint::Max(lines.len() as u16 + 2));
    let page = usize::from(area.height) - 2;
    let last = lines.len() - page;
    let at = top.min(last);
    let more = Line::from(if last > 0 { " ↑↓ scroll " } else { "" }).right_aligned();
    let inner = sheet.frame(theme::panel("Keys").title_bottom(more), area);
    lines.into_iter().skip(at).zip(inner.rows()).for_each(|(line, row)| sheet.render(line, row));
    sheet.hotspots.list = Some(List { at, first: 0, last, home: 0, page });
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
