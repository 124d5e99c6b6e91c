//! Drawing the board's lines, and the coordinates along its edges.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Widget};

use super::{Board, middle_column, middle_row};
use crate::game::Rules;
use crate::tui::drawing::theme;

impl Board {
    /// Draws the border, and the lines between the cells or, in ultimate, between the small boards.
    pub(super) fn draw_lines(&self, buffer: &mut Buffer) {
        if self.grid.has_lines_between_blocks() {
            self.draw_lines_around_blocks(buffer);
        } else if self.grid.has_border() {
            Block::bordered()
                .border_type(BorderType::Rounded)
                .border_style(theme::FAINT)
                .render(self.grid.area_of_lines(), buffer);
        }
    }

    fn draw_lines_around_blocks(&self, buffer: &mut Buffer) {
        let area = self.grid.area_of_lines();
        let pitch = self.grid.block_pitch();

        for y in 0..area.height {
            let is_on_horizontal_line = y % pitch.height == 0;
            for x in 0..area.width {
                let is_on_vertical_line = x % pitch.width == 0;
                let symbol = match (is_on_horizontal_line, is_on_vertical_line) {
                    (true, true) => joint_symbol(area, x, y),
                    (true, false) => "─",
                    (false, true) => "│",
                    (false, false) => continue,
                };
                buffer[(area.x + x, area.y + y)].set_symbol(symbol).set_style(theme::FAINT);
            }
        }
    }

    /// Draws the columns' letters and the rows' numbers, on a board that has them.
    pub(super) fn draw_coordinates(&self, buffer: &mut Buffer) {
        if self.grid.has_coordinates() {
            self.draw_column_letters(buffer);
            self.draw_row_numbers(buffer);
        }
    }

    fn draw_column_letters(&self, buffer: &mut Buffer) {
        let rules = self.grid.rules;
        let cursor_column = self.cursor_cell().map(|cell| rules.column_and_row(cell).0);
        let y = self.grid.area().bottom() - 1;

        for column in 0..rules.width() {
            let bottom_cell = self.grid.cell_area(rules.cell_at(column, 0));
            buffer[(middle_column(bottom_cell), y)]
                .set_char(Rules::column_letter(column))
                .set_style(coordinate_style(column, cursor_column));
        }
    }

    fn draw_row_numbers(&self, buffer: &mut Buffer) {
        let rules = self.grid.rules;
        let cursor_row = self.cursor_cell().map(|cell| rules.column_and_row(cell).1);
        let x = self.grid.origin.x;

        for row in 0..rules.height() {
            let left_cell = self.grid.cell_area(rules.cell_at(0, row));
            let number = format!("{:2}", row + 1);
            buffer.set_string(x, middle_row(left_cell), number, coordinate_style(row, cursor_row));
        }
    }
}

/// Returns the character in which two lines meet. `x` and `y` count from the area's top left.
fn joint_symbol(area: Rect, x: u16, y: u16) -> &'static str {
    let [left, middle, right] = if y == 0 {
        ["╭", "┬", "╮"]
    } else if y == area.height - 1 {
        ["╰", "┴", "╯"]
    } else {
        ["├", "┼", "┤"]
    };

    if x == 0 {
        left
    } else if x == area.width - 1 {
        right
    } else {
        middle
    }
}

/// Returns the style for the label of a row or a column. The one that the cursor is in stands out.
fn coordinate_style(index: usize, cursor_index: Option<usize>) -> Style {
    let style = if cursor_index == Some(index) { theme::STRONG } else { theme::FAINT };
    theme::overriding(style)
}
