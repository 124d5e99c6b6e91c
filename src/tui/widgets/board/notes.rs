//! What the coach adds to a board: highlighted cells, and signs written in empty cells.

use ratatui::prelude::*;

use super::centred_text_start;
use crate::coach::{Reason, ReasonKind};
use crate::game::{Cell, Cells};
use crate::tui::drawing::theme;

/// The highlights and signs to draw on a board. The default has none.
#[derive(Default)]
pub struct Notes {
    /// The cells that are highlighted.
    pub highlighted: Cells,
    /// Whether the last move gets a question mark.
    pub last_move_is_mistake: bool,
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

    /// Shows the threat that a bad move allowed or ignored, by highlighting the marks that make it.
    /// If the move allowed a forced win, the first cell of that win gets a sign too.
    pub fn show_threat(&mut self, reason: &Reason) {
        if let ReasonKind::Allowed(_) = reason.kind {
            self.highlighted = reason.highlighted_marks;
            let winning_reply = reason.forced_win[0];
            self.add_sign(winning_reply, "!", "! threat", theme::mark_style(reason.winner).bold());
        } else if let Some(threat) = reason.ignored_threat {
            self.highlighted = threat.marks;
        }
    }

    pub(super) fn has_sign_on(&self, cell: Cell) -> bool {
        self.signs.iter().any(|sign| sign.cell == cell)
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
