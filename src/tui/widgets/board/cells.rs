//! Drawing what is inside each cell of the board: its mark or its signs, and its number.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::{Board, Piece, centred_text_start, middle_column, middle_row};
use crate::game::{Cell, Labels, Mark};
use crate::tui::drawing::{first_that_fits, theme};

/// On a board with more cells than this the numbers are faint, or they would crowd out the marks.
const MAX_CELLS_WITH_CLEAR_NUMBERS: usize = 25;

/// A cell of this width or more leaves a space between its lines and the text in its corners.
const MIN_WIDTH_FOR_CORNER_PADDING: u16 = 13;

/// The columns from one cell to the next on the smallest grid, where a cell is one character wide.
const NEIGHBOUR_DISTANCE: u16 = 2;

impl Board {
    pub(super) fn draw_cells(&self, buffer: &mut Buffer) {
        for cell in self.grid.rules.cells() {
            self.draw_cell(cell, buffer);
        }
    }

    fn draw_cell(&self, cell: Cell, buffer: &mut Buffer) {
        if let Some(mark) = self.position.mark_at(cell) {
            self.draw_mark(cell, mark, buffer);
        } else if let Some(mark) = self.notes.imagined_mark_at(cell) {
            self.draw_imagined_mark(cell, mark, buffer);
        } else if !self.grid.has_lines_between_cells() && !self.notes.has_sign_on(cell) {
            self.draw_placeholder(cell, buffer);
        }

        if self.grid.has_numbers_in_corners() {
            self.draw_corner_number(cell, buffer);
        }
    }

    /// Draws a mark that has not been made: a small, faint picture, or a lower-case letter.
    fn draw_imagined_mark(&self, cell: Cell, mark: Mark, buffer: &mut Buffer) {
        let area = Piece::imagined_area(self.grid.cell_area(cell));
        if Piece::is_letter_in(area) {
            let middle = Piece::centre_in(area).character();
            let letter = mark.to_string().to_lowercase();
            buffer.set_string(middle.x, middle.y, letter, theme::mark_style(mark));
        } else {
            Piece { mark, ascii: self.ascii }.render(area, buffer);
            buffer.set_style(area, theme::FAINT);
        }
    }

    /// Writes the signs in the empty cells.
    pub(super) fn draw_signs(&self, buffer: &mut Buffer) {
        for cell in self.position.free() {
            if self.notes.has_sign_on(cell)
                && let Some(area) = self.area_for_signs(cell)
            {
                self.notes.draw_signs(cell, area, buffer);
            }
        }
    }

    /// Labels the move that the notes call a mistake: with a word on the line below its cell or, where
    /// there is no such line, with the colour of a warning.
    pub(super) fn draw_mistake_label(&self, buffer: &mut Buffer) {
        let Some(cell) = self.notes.mistake else {
            return;
        };
        let area = self.grid.cell_area(cell);
        let style = theme::overriding(theme::WARNING);

        if self.grid.has_lines_between_cells() {
            let label = first_that_fits(
                [" ↑ mistake ", " ↑ bad ", "↑bad", "bad"].map(String::from),
                area.width,
            );
            let x = centred_text_start(area, label.chars().count());
            buffer.set_string(x, area.bottom(), label, style);
        } else if Piece::is_letter_in(area) {
            buffer[Piece::centre_in(area).character()].set_style(style.reversed());
        } else {
            buffer.set_style(area, style);
        }
    }

    /// Shows where an empty cell is on a grid that has no lines around it. The cell gets the digit
    /// that plays it, its number, or else a dot.
    fn draw_placeholder(&self, cell: Cell, buffer: &mut Buffer) {
        let (text, style) = if let Some(digit) = self.digit_that_plays(cell) {
            (digit.to_string(), Style::new())
        } else if self.grid.rules.screen_labels() == Labels::Numbers {
            (cell.to_string(), theme::FAINT)
        } else {
            ("·".to_owned(), theme::FAINT)
        };

        // The text ends in the middle column, where a mark would stand.
        let area = self.grid.cell_area(cell);
        let text_width = text.chars().count() as u16;
        let x = (middle_column(area) + 1).saturating_sub(text_width);
        buffer.set_string(x, middle_row(area), text, style);
    }

    /// Writes a cell's number in its top left corner.
    fn draw_corner_number(&self, cell: Cell, buffer: &mut Buffer) {
        let style = if self.cursor_cell() == Some(cell) {
            theme::STRONG
        } else if self.grid.rules.cell_count() > MAX_CELLS_WITH_CLEAR_NUMBERS {
            theme::FAINT
        } else {
            Style::new()
        };

        let area = self.grid.cell_area(cell);
        let x = area.x + corner_padding(area);
        buffer.set_string(x, area.y, cell.to_string(), theme::overriding(style));
    }

    /// Draws a mark, and points it out if it was the last move.
    fn draw_mark(&self, cell: Cell, mark: Mark, buffer: &mut Buffer) {
        let area = self.grid.cell_area(cell);
        Piece { mark, ascii: self.ascii }.render(area, buffer);

        // A move that completes a line is struck through, and needs no further sign.
        let is_last_move = self.last_move == Some(cell);
        if !is_last_move || self.position.makes_line(mark, cell) {
            return;
        }
        // In a cell of one row, the dot or the brackets would break an arrow that runs through it.
        if area.height == 1 && self.notes.has_threat_on(cell) {
            return;
        }
        if self.grid.has_wide_cells() {
            let x = area.right() - 1 - corner_padding(area);
            buffer.set_string(x, area.y, "●", theme::mark_style(mark).bold());
        } else {
            self.draw_last_move_in_brackets(area, mark, buffer);
        }
    }

    /// Writes the last move as `(X)`.
    fn draw_last_move_in_brackets(&self, area: Rect, mark: Mark, buffer: &mut Buffer) {
        let x = middle_column(area);
        if self.brackets_would_touch_cursor(area) {
            buffer[(x, area.y)].set_style(Style::new().reversed());
            return;
        }
        buffer.set_string(x - 1, area.y, format!("({mark})"), theme::mark_style(mark).bold());
    }

    /// Returns whether brackets around this cell would be drawn in the same place as the cursor's.
    fn brackets_would_touch_cursor(&self, area: Rect) -> bool {
        let Some(cursor_cell) = self.cursor_cell() else {
            return false;
        };
        let cursor_area = self.grid.cell_area(cursor_cell);

        let brackets_are_outside_cell = area.width == 1;
        let is_in_same_row = cursor_area.y == area.y;
        let is_near = cursor_area.x.abs_diff(area.x) <= NEIGHBOUR_DISTANCE;
        brackets_are_outside_cell && is_in_same_row && is_near
    }
}

/// Returns the columns between a cell's lines and the text in its corners.
const fn corner_padding(area: Rect) -> u16 {
    if area.width >= MIN_WIDTH_FOR_CORNER_PADDING { 1 } else { 0 }
}
