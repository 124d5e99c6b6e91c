//! What the coach adds to a board: threats, marks that have not been made, and signs in empty cells.

use ratatui::prelude::*;

use super::centred_text_start;
use crate::coach::ThreatLine;
use crate::game::{Cell, Cells, Mark};
use crate::tui::drawing::theme;

/// What the coach draws on a board. The default is nothing.
#[derive(Default)]
pub struct Notes {
    /// The threats, each of which is drawn as an arrow through its marks and into its empty cell.
    pub threats: Vec<ThreatLine>,
    /// The cells that are highlighted, for a hint that has no line to draw.
    pub highlighted: Cells,
    /// The cell that is labelled as a mistake.
    pub mistake: Option<Cell>,
    /// The marks that could be made in empty cells. They are drawn smaller than real ones.
    pub imagined_marks: Vec<(Cell, Mark)>,
    /// The signs, in the order in which they were added.
    signs: Vec<Sign>,
}

/// A short text in an empty cell, such as `* better`.
struct Sign {
    cell: Cell,
    /// The text for a cell that is too narrow for the full text. It is one or two characters.
    short_text: String,
    full_text: String,
    style: Style,
}

impl Notes {
    /// Returns notes that draw these threats and nothing else.
    pub fn of_threats(threats: Vec<ThreatLine>) -> Self {
        Self { threats, ..Self::default() }
    }

    /// Adds a sign to an empty cell. It shows `full_text` if that fits, and otherwise `short_text`.
    ///
    /// A cell's signs take a row each. Where there are too few rows, the first signs are shown.
    pub fn add_sign(
        &mut self,
        cell: Cell,
        short_text: impl Into<String>,
        full_text: impl Into<String>,
        style: Style,
    ) {
        let sign = Sign { cell, short_text: short_text.into(), full_text: full_text.into(), style };
        self.signs.push(sign);
    }

    /// Returns the side whose mark is imagined in a cell that is empty. That includes a mark which a
    /// threat runs through before it has been made.
    pub(super) fn imagined_mark_at(&self, cell: Cell) -> Option<Mark> {
        for &(imagined_cell, mark) in &self.imagined_marks {
            if imagined_cell == cell {
                return Some(mark);
            }
        }
        self.threat_through(cell).map(|line| line.side)
    }

    /// Returns a threat that has one of its marks in this cell.
    fn threat_through(&self, cell: Cell) -> Option<&ThreatLine> {
        self.threats.iter().find(|line| !line.is_of_boards && line.marks.contains(cell))
    }

    /// Returns whether a threat passes through a cell or ends in it.
    pub(super) fn has_threat_on(&self, cell: Cell) -> bool {
        let mut lines_of_cells = self.threats.iter().filter(|line| !line.is_of_boards);
        lines_of_cells.any(|line| (line.marks | line.empty_cells).contains(cell))
    }

    pub(super) fn has_sign_on(&self, cell: Cell) -> bool {
        self.signs.iter().any(|sign| sign.cell == cell)
    }

    /// Returns the first character of a cell's first sign, which is all that fits at the end of an arrow.
    pub(super) fn short_sign_on(&self, cell: Cell) -> Option<char> {
        let sign = self.signs.iter().find(|sign| sign.cell == cell)?;
        sign.short_text.chars().next()
    }

    /// Draws a cell's signs one below the other, in the middle of `area`.
    pub(super) fn draw_signs(&self, cell: Cell, area: Rect, buffer: &mut Buffer) {
        let signs: Vec<&Sign> = self.signs.iter().filter(|sign| sign.cell == cell).collect();
        let spare_rows = area.height.saturating_sub(signs.len() as u16);
        let top = area.y + spare_rows / 2;

        for (y, sign) in (top..area.bottom()).zip(signs) {
            let text = sign.text_for_width(area.width);
            let x = centred_text_start(area, text.len());
            buffer.set_string(x, y, text, theme::overriding(sign.style));
        }
    }
}

impl Sign {
    fn text_for_width(&self, width: u16) -> &str {
        if self.full_text.len() <= usize::from(width) { &self.full_text } else { &self.short_text }
    }
}
