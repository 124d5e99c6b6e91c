//! One frame in the making: its buffer, and what can be clicked in it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

use super::theme::{self, Look};
use crate::tui::app::Action;
use crate::tui::hotspots::Hotspots;

/// Some text, and what a click on it does.
pub type Part<'a> = (Line<'a>, Option<Action>);

pub struct Sheet<'a> {
    buffer: &'a mut Buffer,
    pub look: Look,
    pub hotspots: Hotspots,
}

impl<'a> Sheet<'a> {
    pub fn new(buffer: &'a mut Buffer, look: Look) -> Self {
        Self { buffer, look, hotspots: Hotspots::default() }
    }

    pub const fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.area()), self.buffer);
    }

    /// Draws the block, and returns the area inside it.
    pub fn frame(&mut self, block: Block, area: Rect) -> Rect {
        let inner = block.inner(area);
        self.render(block, area);
        inner
    }

    pub fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.reset();
            cell.set_char(symbol).set_style(style);
        }
    }

    pub fn text(&mut self, x: u16, y: u16, text: &str, style: Style) {
        (x..).zip(text.chars()).for_each(|(x, symbol)| self.put(x, y, symbol, style));
    }

    pub fn restyle(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Arrows in the right-hand corners, where a list has more above or below.
    pub fn scroll_marks(&mut self, area: Rect, above: bool, below: bool) {
        let mut rows = area.rows();
        for (more, arrow, row) in [(above, '↑', rows.next()), (below, '↓', rows.next_back())] {
            if let Some(row) = row.filter(|_| more) {
                self.put(row.right() - 1, row.y, arrow, theme::FAINT);
            }
        }
    }

    /// The parts side by side, centred in one row.
    pub fn parts(&mut self, row: Rect, parts: Vec<Part>) {
        let mut x = row.centered_horizontally(Constraint::Length(width(&parts))).x;
        for (line, action) in parts {
            let area = Rect::new(x, row.y, line.width() as u16, 1).intersection(row);
            x += line.width() as u16;
            self.render(line, area);
            if let Some(action) = action {
                self.hotspots.add(area, action);
            }
        }
    }

    pub fn finish(self) -> Hotspots {
        self.buffer.content.iter_mut().for_each(|cell| self.look.restrict(cell));
        self.hotspots
    }
}

pub fn width(parts: &[Part]) -> u16 {
    parts.iter().map(|(line, _)| line.width() as u16).sum()
}

pub fn gap(width: usize) -> Part<'static> {
    (Span::raw(" ".repeat(width)).into(), None)
}

/// The first of the spellings that fits, or else the last.
pub fn fitting<const N: usize>(spellings: [String; N], width: u16) -> String {
    let fits = spellings.iter().position(|text| text.chars().count() <= width.into());
    spellings.into_iter().nth(fits.unwrap_or(N - 1)).unwrap_or_default()
}

/// A count in five characters or so.
pub fn brief(count: u64) -> String {
    if count < 100_000 {
        return count.to_string();
    }
    let thousands = count.ilog10() / 3;
    let scaled = count as f64 / 1000_f64.powi(thousands as i32);
    let suffix = ['k', 'M', 'G', 'T', 'P', 'E'][thousands as usize - 1];
    format!("{scaled:.*}{suffix}", usize::from(scaled < 100.0))
}
