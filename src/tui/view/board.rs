//! The board: its lines and labels, the pieces, the tips, and the cursor.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType};

use super::grid::{Density, Grid};
use super::sheet::{Sheet, fitting};
use super::{piece, theme};
use crate::game::{Cell, Mark, Rules};
use crate::players::Value;
use crate::tui::app::{Action, App, Screen, Shown};

/// Why a piece stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Emphasis {
    None,
    LastMove,
    Line,
}

pub fn draw(sheet: &mut Sheet, grid: &Grid, app: &App, shown: &Shown) {
    let (position, tips) = (&shown.position, app.shown_tips());
    let cursor = app.shown_cursor();
    if grid.density != Density::Dots {
        draw_lines(sheet, grid);
    }
    if grid.has_coordinates() {
        draw_coordinates(sheet, grid, cursor);
    }
    // Many labels would crowd out the marks.
    let label_style = if grid.rules.cell_count() > 25 { theme::FAINT } else { Style::new() };
    let lined = position.in_lines(position.turn().other());
    for cell in grid.rules.cells().iter() {
        let area = grid.cell(cell);
        let emphasis = match cell {
            _ if lined.contains(cell) => Emphasis::Line,
            _ if shown.last_move() == Some(cell) => Emphasis::LastMove,
            _ => Emphasis::None,
        };
        let tip = tips.and_then(|tips| Some((tips.value_of(cell)?, tips.best.contains(cell))));
        match (position.mark_at(cell), tip) {
            (Some(mark), _) => draw_mark(sheet, grid, area, mark, emphasis),
            (None, Some((value, best))) if best || value != Value::Unknown => {
                draw_tip(sheet, grid, area, value, best);
            }
            (None, _) if grid.density == Density::Dots => {
                sheet.put(area.x, area.y, '·', theme::FAINT)
            }
            (None, _) => {}
        }
        if grid.density == Density::Labelled {
            let style = if cursor == Some(cell) { theme::STRONG } else { label_style };
            sheet.text(area.x + u16::from(area.width > 12), area.y, &cell.to_string(), style);
        }
        if let Some(mark) = position.mark_at(cell).filter(|_| emphasis == Emphasis::Line) {
            let band =
                if grid.density == Density::Dots { area.outer(Margin::new(1, 0)) } else { area };
            sheet.restyle(band, theme::mark(mark).reversed().not_dim());
        }
        if matches!(app.screen(), Screen::Turn | Screen::Autoplay) {
            let reach = u16::from(grid.density == Density::Dots);
            sheet.hotspots.add(Rect { width: area.width + reach, ..area }, Action::Place(cell));
        }
    }
    if let Some(cell) = cursor {
        let style = if app.series.setup.is_person(position.turn()) {
            theme::mark(position.turn())
        } else {
            Style::new()
        };
        draw_cursor(sheet, grid, grid.cell(cell), style.bold().not_dim());
    }
}

fn draw_lines(sheet: &mut Sheet, grid: &Grid) {
    const JOINTS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];
    let (area, pitch) = (grid.lines(), grid.pitch());
    let place = |at: u16, length: u16| usize::from(at > 0) + usize::from(at + 1 == length);
    for position in area.positions() {
        let (x, y) = (position.x - area.x, position.y - area.y);
        let symbol = match (x % pitch.width, y % pitch.height) {
            (0, 0) => JOINTS[place(y, area.height)][place(x, area.width)],
            (0, _) => '│',
            (_, 0) => '─',
            _ => continue,
        };
        sheet.put(position.x, position.y, symbol, theme::FAINT);
    }
}

fn draw_coordinates(sheet: &mut Sheet, grid: &Grid, cursor: Option<Cell>) {
    let (rules, lines) = (grid.rules, grid.lines());
    let (cursor_column, cursor_row) = cursor.map(|cell| rules.column_and_row(cell)).unzip();
    let style = |lit| if lit { theme::STRONG } else { theme::FAINT };
    for column in 0..rules.width() {
        let cell = grid.cell(rules.cell_at(column, 0));
        let letter = Rules::column_letter(column);
        sheet.text(
            cell.x + cell.width / 2,
            lines.bottom(),
            letter,
            style(cursor_column == Some(column)),
        );
    }
    for row in 0..rules.height() {
        let y = grid.cell(rules.cell_at(0, row)).y;
        sheet.text(grid.origin.x, y, &format!("{:2}", row + 1), style(cursor_row == Some(row)));
    }
}

fn draw_mark(sheet: &mut Sheet, grid: &Grid, area: Rect, mark: Mark, emphasis: Emphasis) {
    let style = theme::mark(mark);
    let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
    if area.height >= piece::LEAST_ROWS {
        piece::draw(sheet, area, mark, style);
    } else {
        sheet.text(x, y, &mark.to_string(), style.bold());
    }
    let (left, right, corner) = match emphasis {
        Emphasis::None => return,
        Emphasis::LastMove => ('(', ')', '●'),
        Emphasis::Line => ('*', '*', '*'),
    };
    if grid.density == Density::Labelled {
        sheet.put(area.right() - 1 - u16::from(area.width > 12), area.y, corner, style.bold());
    } else {
        sheet.put(x - 1, y, left, style.bold());
        sheet.put(x + 1, y, right, style.bold());
        if emphasis == Emphasis::LastMove {
            // It still shows when the cursor's brackets cover these.
            sheet.restyle(Rect::new(x, y, 1, 1), Style::new().underlined());
        }
    }
}

fn draw_tip(sheet: &mut Sheet, grid: &Grid, mut area: Rect, value: Value, best: bool) {
    if grid.density == Density::Labelled && area.height == 1 {
        // The label has the start of the only row.
        (area.x, area.width) = (area.x + 2, area.width - 2);
    }
    let plies = value.plies().map(|plies| plies.to_string()).unwrap_or_default();
    let (word, letter, sign) = match value {
        Value::Win(_) => ("win ", "W", "+"),
        Value::Loss(_) => ("loss ", "L", "-"),
        Value::Draw => ("draw", "=", "="),
        Value::Unknown => ("try", "", ""),
    };
    let long = if value == Value::Unknown { word.into() } else { value.to_string() };
    // A tall cell has a row for the word "best". Otherwise a star follows, in the gap if need be.
    let tall = area.height >= piece::LEAST_ROWS;
    let star = if best && !tall { "*" } else { "" };
    let spellings = [long, format!("{word}{plies}"), format!("{letter}{plies}"), sign.into()];
    let text = fitting(spellings.map(|text| text + star), area.width - u16::from(tall));
    let style = if best { theme::value(value).bold() } else { theme::value(value) };
    let mut write = |text: &str, y| {
        sheet.text(area.x + area.width.saturating_sub(text.len() as u16) / 2, y, text, style)
    };
    let y = area.y + area.height.saturating_sub(tall.into()) / 2;
    write(&text, y);
    if best && tall {
        write(if value == Value::Unknown { "*" } else { "* best *" }, y + 1);
    }
}

fn draw_cursor(sheet: &mut Sheet, grid: &Grid, cell: Rect, style: Style) {
    if grid.density == Density::Dots {
        sheet.put(cell.x - 1, cell.y, '[', style);
        sheet.put(cell.x + 1, cell.y, ']', style);
    } else {
        let frame = Block::bordered().border_type(BorderType::Thick).border_style(style);
        sheet.render(frame, cell.outer(Margin::new(1, 1)));
    }
}
