//! The board widget.
//!
//! [`Grid`] says where each cell lies, and [`Board`] paints on it one layer after another. In this
//! folder a "cell" is a cell of the game's board, and a "character" is a cell of the terminal.

mod arrow;
mod cells;
mod grid;
mod lines;
mod notes;
mod piece;
mod pixels;
mod small_boards;
mod stroke;
mod threats;
mod tips;

use ratatui::buffer::Buffer;
use ratatui::layout::{self, Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::widgets::{Block, BorderType, Widget};

use crate::game::{Cell, Position};
use crate::tui::drawing::theme;
use stroke::Stroke;

pub use grid::Grid;
pub use notes::Notes;
pub use piece::Piece;
pub use stroke::Tick;
pub use tips::{tips_legend, tips_notes};

/// A position, with its lines and labels, the coach's notes and the cursor.
///
/// The board is drawn where its grid lies. If that is not wholly inside the area that it is rendered
/// in, nothing is drawn.
pub struct Board {
    grid: Grid,
    pub position: Position,
    last_move: Option<Cell>,
    pub cursor: Option<BoardCursor>,
    pub notes: Notes,
    pub ascii: bool,
    /// Whether a person is choosing a move. Ultimate then shows the digit that plays each cell, and
    /// the small board to which the cursor's cell would send the other side.
    pub is_choosing_move: bool,
    /// The small board that the first digit of a move has picked, in a game of ultimate.
    pub picked_board: Option<usize>,
    /// How much of the stroke through a winning line is drawn, from 0 to 1.
    pub strike_progress: f32,
}

/// The cell that the cursor is on, and the style of the frame around it.
#[derive(Clone, Copy)]
pub struct BoardCursor {
    pub cell: Cell,
    pub style: Style,
}

impl Widget for Board {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let fits_in_area = area.union(self.grid.area()) == area;
        if !fits_in_area {
            return;
        }

        // Each step paints over the steps before it.
        self.draw_lines(buffer);
        self.draw_cells(buffer);
        self.draw_small_boards(buffer);
        self.dim_marks_outside_winning_lines(buffer);
        self.draw_highlights(buffer);
        self.draw_cursor(buffer);
        self.draw_threats(buffer);
        self.draw_signs(buffer);
        self.draw_winning_lines(buffer);
        self.draw_mistake_label(buffer);
        self.draw_coordinates(buffer);
        self.draw_small_board_titles(buffer);
    }
}

impl Board {
    /// Returns a board with no cursor and no notes.
    pub fn new(grid: Grid, position: Position, last_move: Option<Cell>) -> Self {
        Self {
            grid,
            position,
            last_move,
            cursor: None,
            notes: Notes::default(),
            ascii: false,
            is_choosing_move: false,
            picked_board: None,
            strike_progress: 1.0,
        }
    }

    fn cursor_cell(&self) -> Option<Cell> {
        self.cursor.map(|cursor| cursor.cell)
    }

    /// Draws a stroke through each line of marks that ended the game.
    fn draw_winning_lines(&self, buffer: &mut Buffer) {
        for (first_cell, last_cell) in self.position.line_ends() {
            let first = self.grid.block_area(first_cell);
            let last = self.grid.block_area(last_cell);
            let stroke = Stroke::through(first, last, self.ascii);
            // A mark fills a cell of one column, so the stroke has to stick out to be seen at its ends.
            let margin = if first.width == 1 { 1 } else { 0 };
            let area = first.union(last).outer(Margin::new(margin, 0));
            stroke.draw(self.strike_progress, area, buffer);
        }
    }

    /// Once a line has ended the game, dims the marks that are neither in it nor part of a threat.
    fn dim_marks_outside_winning_lines(&self, buffer: &mut Buffer) {
        if self.grid.rules.is_ultimate() || self.position.line_ends().is_empty() {
            return;
        }
        let last_mover = self.position.turn().other();
        let outside_lines = self.position.taken() - self.position.marks_in_lines(last_mover);
        let other_marks = outside_lines.filter(|cell| !self.notes.has_threat_on(cell));
        for cell in other_marks {
            buffer.set_style(self.grid.cell_area(cell), theme::FAINT.not_bold());
        }
    }

    /// Highlights the cells that the notes point out: large cells with a double frame, and small
    /// ones in reverse video.
    fn draw_highlights(&self, buffer: &mut Buffer) {
        let has_room_for_frames = self.grid.has_wide_cells() && self.grid.has_lines_between_cells();

        for cell in self.notes.highlighted {
            let area = self.grid.cell_area(cell);
            let style = match self.position.mark_at(cell) {
                Some(mark) => theme::mark_style(mark).not_dim(),
                None => Style::new().not_dim(),
            };
            if has_room_for_frames {
                draw_frame_around(area, BorderType::Double, style, buffer);
            } else {
                buffer.set_style(area, style.reversed());
            }
        }
    }

    /// Draws a thick frame around the cursor's cell, or brackets where there is no room for one.
    fn draw_cursor(&self, buffer: &mut Buffer) {
        let Some(cursor) = self.cursor else {
            return;
        };
        let area = self.grid.cell_area(cursor.cell);
        let style = cursor.style.bold().not_dim();

        let has_room_for_frame = self.grid.has_lines_between_cells() || area.height > 1;
        if has_room_for_frame {
            draw_frame_around(area, BorderType::Thick, style, buffer);
        } else {
            buffer.set_string(area.left() - 1, area.y, "[", style);
            buffer.set_string(area.right(), area.y, "]", style);
        }
    }
}

/// Draws a frame just outside an area. The frame is merged with the grid's lines, so that they still
/// meet at its corners.
fn draw_frame_around(area: Rect, border: BorderType, style: Style, buffer: &mut Buffer) {
    Block::bordered()
        .border_type(border)
        .border_style(style)
        .merge_borders(MergeStrategy::Fuzzy)
        .render(area.outer(Margin::new(1, 1)), buffer);
}

/// Returns the character that has been drawn at a position.
fn character_at(position: layout::Position, buffer: &Buffer) -> char {
    buffer[position].symbol().chars().next().unwrap_or(' ')
}

/// Returns whether a character is one of those from which the grid's lines and the frames are made.
const fn is_line_character(character: char) -> bool {
    matches!(character, '─'..='╿')
}

/// Returns the middle column of an area. Of two middle columns, it is the right one.
const fn middle_column(area: Rect) -> u16 {
    area.x + area.width / 2
}

/// Returns the middle row of an area. Of two middle rows, it is the upper one.
const fn middle_row(area: Rect) -> u16 {
    area.y + area.height.saturating_sub(1) / 2
}

/// Returns the column at which text of this width starts, to be centred in the area.
const fn centred_text_start(area: Rect, text_width: usize) -> u16 {
    area.x + area.width.saturating_sub(text_width as u16) / 2
}

#[cfg(test)]
mod tests;
