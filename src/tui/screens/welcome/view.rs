//! Drawing the welcome screen: the logo, the title and the menu.

use ratatui::prelude::*;

use super::menu::Row;
use crate::game::Mark;
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::{Action, Direction};
use crate::tui::widgets::{Piece, Scrolled};

/// The columns of a row: its name, its value between arrows, and a note if there is room.
const NAME: u16 = 13;
const VALUE: u16 = 20;
const NOTE: u16 = 42;
/// A body of this height holds the title and the usual rows, and any more goes to the logo.
const LOGO_FROM: u16 = 20;

pub struct Item {
    pub row: Row,
    pub name: &'static str,
    pub value: String,
    pub note: String,
}

pub fn draw(surface: &mut Surface, area: Rect, items: &[Item], focus: Row) {
    let wide = area.width >= NAME + VALUE + NOTE + 2;
    let airy = area.height >= items.len() as u16 + 6;
    // Each item with its place in the menu, and a gap before the settings.
    let mut rows = Vec::from_iter(items.iter().enumerate().map(Some));
    if airy {
        rows.insert(items.iter().take_while(|item| !item.row.is_setting()).count(), None);
    }
    let title = 1 + u16::from(airy);
    let note = if wide { 0 } else { title };
    let list = (rows.len() as u16).min(area.height - title - note);
    let logo = area.height.checked_sub(LOGO_FROM).map(|spare| Piece::LEAST_ROWS + spare * 2 / 3);
    let room = (area.height - title - list - note).saturating_sub(1);
    let logo = logo.map(|rows| rows.min(13).min(room)).filter(|&rows| rows >= Piece::LEAST_ROWS);
    let heights = [logo.map_or(0, |rows| rows + 1), title, list, note];
    let area = area.centered_vertically(Constraint::Length(heights.iter().sum()));
    let [logo_area, title, list, note] =
        Layout::vertical(heights.map(Constraint::Length)).areas(area);

    if let Some(height) = logo {
        draw_logo(surface, Rect { height, ..logo_area });
    }
    surface.render(Line::styled("Welcome to Tic-Tac-Toe", theme::STRONG).centered(), title);

    let width = NAME + VALUE + if wide { NOTE } else { 2 };
    let list = list.centered_horizontally(Constraint::Length(width));
    let at = rows.iter().position(|row| row.is_some_and(|(_, item)| item.row == focus));
    let line = |index: usize| {
        rows[index].map_or_else(Line::default, |(_, item)| line(item, item.row == focus, wide))
    };
    for (row, area) in Scrolled::default().draw(surface, list, rows.len(), at.unwrap_or(0), line) {
        let Some((index, item)) = rows[row] else { continue };
        let pick = |way| Action::Pick(index, way);
        surface.hotspots.add(Rect { width: NAME + VALUE, ..area }, pick(Direction::Right));
        if item.row.is_setting() {
            let left_arrow = Rect { x: area.x + NAME, width: 3, ..area };
            surface.hotspots.add(left_arrow, pick(Direction::Left));
        }
    }
    if let Some((row, item)) =
        note.rows().next_back().zip(items.iter().find(|item| item.row == focus))
    {
        surface.render(Line::styled(&item.note, theme::FAINT).centered(), row);
    }
}

fn draw_logo(surface: &mut Surface, area: Rect) {
    let width = 2 * area.height + 2;
    let strip = area.centered_horizontally(Constraint::Length(3 * width));
    for (index, mark) in (0..).zip([Mark::X, Mark::O, Mark::X]) {
        let area = Rect { x: strip.x + index * width, width, ..strip }.intersection(area);
        surface.render(Piece { mark, ascii: surface.ascii }, area);
    }
}

fn line(item: &Item, focused: bool, with_note: bool) -> Line<'static> {
    const LEAD: usize = 4;
    let Item { row, name, value, note } = item;
    let pointer = if focused { '▸' } else { ' ' };
    let key = row.shortcut().map_or(" ", |binding| binding.label);
    let mut spans = vec![Span::styled(format!("{pointer} {key} "), theme::STRONG)];
    if row.is_setting() {
        let style =
            if let Row::Player(mark) = *row { theme::mark(mark).bold() } else { Style::new() };
        spans.extend([
            Span::styled(format!("{name:0$}", usize::from(NAME) - LEAD), style),
            Span::styled("‹", theme::FAINT),
            format!("{value:^0$.0$}", usize::from(VALUE) - 3).into(),
            Span::styled("› ", theme::FAINT),
        ]);
    } else {
        spans.push(format!("{name:0$}", usize::from(NAME + VALUE) - LEAD).into());
    }
    if focused {
        spans.iter_mut().for_each(|span| span.style = theme::STRONG.reversed());
    }
    let style = if focused { Style::new() } else { theme::FAINT };
    spans.extend(with_note.then(|| Span::styled(format!("  {note}"), style)));
    spans.into()
}
