//! Drawing the welcome screen: the logo, the title and the menu.

use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::menu::Row;
use crate::game::Mark;
use crate::tui::drawing::{Surface, padded, theme};
use crate::tui::input::{Action, Direction};
use crate::tui::widgets::{Piece, Scrolled};

/// The columns of a row: its name, its value between arrows, and a note if there is room.
const NAME: u16 = 13;
const VALUE: u16 = 20;
const NOTE: u16 = 42;
/// In a short window, the ways to start stand in two columns of these widths.
const LEFT: u16 = 21;
const RIGHT: u16 = 18;
/// A body of this height holds the title and the usual rows, and any more goes to the logo.
const LOGO_FROM: u16 = 20;

pub struct Item {
    pub row: Row,
    pub name: &'static str,
    pub value: String,
    pub note: String,
}

pub fn draw(surface: &mut Surface, area: Rect, items: &[Item], focus: Row) {
    let is_short = area.height < items.len() as u16 + 2;
    let wide = area.width >= NAME + VALUE + NOTE + 2 && !is_short;
    let airy = area.height >= items.len() as u16 + 6;
    let rows = arrange(items, is_short, airy);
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

    let width =
        if is_short { LEFT + RIGHT + 1 } else { NAME + VALUE + if wide { NOTE } else { 2 } };
    let list = list.centered_horizontally(Constraint::Length(width));
    let at = rows.iter().position(|row| row.iter().any(|&(index, _)| items[index].row == focus));
    let spans_of = |&(index, width): &(usize, u16)| {
        spans(&items[index], width, items[index].row == focus, wide)
    };
    let line = |row: usize| rows[row].iter().flat_map(spans_of).collect();
    for (row, mut area) in
        Scrolled::default().draw(surface, list, rows.len(), at.unwrap_or(0), line)
    {
        for &(index, width) in &rows[row] {
            if items[index].row == focus {
                surface.hotspots.selection = Some(area.as_position());
            }
            let pick = |way| Action::Pick(index, way);
            surface.hotspots.add(Rect { width, ..area }, pick(Direction::Right));
            if items[index].row.is_setting() {
                let left_arrow = Rect { x: area.x + NAME, width: 3, ..area };
                surface.hotspots.add(left_arrow, pick(Direction::Left));
            }
            area.x += width;
        }
    }
    if let Some((row, item)) =
        note.rows().next_back().zip(items.iter().find(|item| item.row == focus))
    {
        surface.render(Line::styled(&item.note, theme::FAINT).centered(), row);
    }
}

/// The items on each row of the list, each as its place in the menu and its width.
fn arrange(items: &[Item], is_short: bool, with_gap: bool) -> Vec<Vec<(usize, u16)>> {
    let starts = items.iter().take_while(|item| !item.row.is_setting()).count();
    let alone = |index| vec![(index, NAME + VALUE)];
    let half = starts.div_ceil(2);
    let side_by_side = |left| (left..starts).step_by(half).zip([LEFT, RIGHT]).collect();
    let mut rows: Vec<_> = if is_short {
        (0..half).map(side_by_side).collect()
    } else {
        (0..starts).map(alone).collect()
    };
    rows.extend(with_gap.then(Vec::new));
    rows.extend((starts..items.len()).map(alone));
    rows
}

fn draw_logo(surface: &mut Surface, area: Rect) {
    let width = 2 * area.height + 2;
    let strip = area.centered_horizontally(Constraint::Length(3 * width));
    for (index, mark) in (0..).zip([Mark::X, Mark::O, Mark::X]) {
        let area = Rect { x: strip.x + index * width, width, ..strip }.intersection(area);
        surface.render(Piece { mark, ascii: surface.ascii }, area);
    }
}

fn spans(item: &Item, width: u16, focused: bool, with_note: bool) -> Vec<Span<'static>> {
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
            centred(value, usize::from(VALUE) - 3).into(),
            Span::styled("› ", theme::FAINT),
        ]);
    } else {
        spans.push(format!("{name:0$}", usize::from(width) - LEAD).into());
    }
    if focused {
        spans.iter_mut().for_each(|span| span.style = theme::STRONG.reversed());
    }
    let style = if focused { Style::new() } else { theme::FAINT };
    spans.extend(with_note.then(|| Span::styled(format!("  {note}"), style)));
    spans
}

fn centred(text: &str, width: usize) -> String {
    padded(&(" ".repeat(width.saturating_sub(text.width()) / 2) + text), width)
}
