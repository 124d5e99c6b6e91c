//! The board: its lines and labels, the pieces, the tips, and the cursor.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType};

use super::grid::{Density, Grid};
use super::sheet::Sheet;
use super::{piece, theme, tip};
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
        let valued = tips.and_then(|tips| Some((tips.value_of(cell)?, tips.best.contains(cell))));
        match (position.mark_at(cell), valued) {
            (Some(mark), _) => draw_mark(sheet, grid, area, mark, emphasis),
            (None, Some((value, best))) if best || value != Value::Unknown => {
                tip::draw(sheet, grid, cell, value, best);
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

fn draw_cursor(sheet: &mut Sheet, grid: &Grid, cell: Rect, style: Style) {
    if grid.density == Density::Dots {
        sheet.put(cell.x - 1, cell.y, '[', style);
        sheet.put(cell.x + 1, cell.y, ']', style);
    } else {
        let frame = Block::bordered().border_type(BorderType::Thick).border_style(style);
        sheet.render(frame, cell.outer(Margin::new(1, 1)));
    }
}
