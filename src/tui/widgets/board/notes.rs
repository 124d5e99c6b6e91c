//! What the coach writes on a board: lit cells, signs, and a forced line move by move.

use ratatui::prelude::*;

use super::grid::Grid;
use crate::game::{Cell, Cells, Mark};
use crate::tui::drawing::theme;

#[derive(Default)]
pub struct Notes {
    pub lit: Cells,
    /// On free cells. Where a cell has room for only one, the first wins.
    signs: Vec<Sign>,
}

struct Sign {
    cell: Cell,
    /// For a cell of one or two characters, and for a larger one.
    brief: String,
    full: String,
    style: Style,
}

impl Notes {
    pub fn sign(
        &mut self,
        cell: Cell,
        brief: impl Into<String>,
        full: impl Into<String>,
        style: Style,
    ) {
        self.signs.push(Sign { cell, brief: brief.into(), full: full.into(), style });
    }

    /// Numbers the moves, in the colours of the sides that make them.
    pub fn line(&mut self, first: Mark, moves: &[Cell]) {
        for ((number, &cell), mark) in
            (1..).zip(moves).zip([first, first.other()].into_iter().cycle())
        {
            // Where there is room for one character, 9 is followed by a, b and c.
            let brief = char::from_digit(number, 36).unwrap_or('+');
            self.sign(cell, brief, format!("{number}.{mark}"), theme::mark(mark).bold());
        }
    }

    pub(super) fn covers(&self, cell: Cell) -> bool {
        self.signs.iter().any(|sign| sign.cell == cell)
    }

    pub(super) fn draw_signs(&self, grid: &Grid, cell: Cell, buffer: &mut Buffer) {
        let signs = Vec::from_iter(self.signs.iter().filter(|sign| sign.cell == cell));
        let area = grid.free_area(cell);
        let top = area.y + area.height.saturating_sub(signs.len() as u16) / 2;
        for (y, sign) in (top..area.bottom()).zip(signs) {
            let text = if sign.full.len() <= area.width.into() { &sign.full } else { &sign.brief };
            let x = area.x + area.width.saturating_sub(text.len() as u16) / 2;
            buffer.set_string(x, y, text, Style::reset().patch(sign.style));
        }
    }
}
