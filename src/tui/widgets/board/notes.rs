//! What the coach writes on a board: lit cells and signs.

use ratatui::prelude::*;

use super::grid::Grid;
use crate::coach::{Kind, Reason};
use crate::game::{Cell, Cells};
use crate::tui::drawing::theme;

#[derive(Default)]
pub struct Notes {
    pub lit: Cells,
    /// Whether the last move is marked as a mistake.
    pub doubts_last_move: bool,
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

    /// Lights the marks with which the other side threatens, and shows where it plays next.
    pub fn threat(&mut self, reason: &Reason) {
        if let Kind::Allowed(_) = reason.kind {
            self.lit = reason.lit;
            self.sign(reason.line[0], "!", "! threat", theme::mark(reason.side).bold());
        } else if let Some(threat) = reason.ignored {
            self.lit = threat.marks;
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
