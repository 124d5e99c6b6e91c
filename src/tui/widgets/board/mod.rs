//! The board widget.
//!
//! [`Grid`] says where each cell lies, and [`Board`] paints on it one layer after another. In this
//! folder a "cell" is a cell of the game's board, and a "character" is a cell of the terminal.

mod cells;
mod grid;
mod lines;
mod notes;
mod piece;
mod pixels;
mod small_boards;
mod strike;
mod tips;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::widgets::{Block, BorderType, Widget};

use crate::game::{Cell, Position};
use crate::tui::drawing::theme;
use strike::StrikeThrough;

pub use grid::Grid;
pub use notes::Notes;
pub use piece::Piece;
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
    /// How much of the strike through a winning line is drawn, from 0 to 1.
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
        self.draw_winning_lines(buffer);
        self.draw_highlights(buffer);
        self.draw_cursor(buffer);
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

    /// Strikes through each line of marks that ended the game, and dims the other marks.
    fn draw_winning_lines(&self, buffer: &mut Buffer) {
        let line_ends = self.position.line_ends();
        if line_ends.is_empty() {
            return;
        }

        if !self.grid.rules.is_ultimate() {
            self.dim_marks_outside_winning_lines(buffer);
        }
        for (first_cell, last_cell) in line_ends {
            let strike = StrikeThrough {
                from: self.grid.block_area(first_cell),
                to: self.grid.block_area(last_cell),
                progress: self.strike_progress,
                has_lines_between_rows: self.grid.has_lines_between_blocks(),
                ascii: self.ascii,
            };
            strike.draw(buffer);
        }
    }

    fn dim_marks_outside_winning_lines(&self, buffer: &mut Buffer) {
        let last_mover = self.position.turn().other();
        let other_marks = self.position.taken() - self.position.marks_in_lines(last_mover);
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
mod tests {
    use ratatui::layout::Size;

    use super::*;
    use crate::game::Rules;
    use crate::game::testing::{game, position_after, rules};
    use crate::tui::widgets::testing::rows_of;

    fn rendered_rows(board: Board, size: Size) -> Vec<String> {
        let area = Rect::new(0, 0, size.width, size.height);
        let mut buffer = Buffer::empty(area);
        board.render(area, &mut buffer);
        rows_of(&buffer)
    }

    /// Returns the bottom row of a 7x7 board with the smallest cells, where three in a row win.
    fn bottom_row_after(moves: &[usize]) -> String {
        let game = game(rules(7, 7, 3), moves);
        let grid = Grid::smallest(game.rules());
        let board = Board::new(grid, *game.position(), game.moves().last().copied());
        rendered_rows(board, Size::new(18, 8)).remove(6)
    }

    #[test]
    fn the_cursor_joins_the_lines_around_it() {
        let size = Size::new(22, 7);
        let grid = Grid::largest(Rules::CLASSIC, size).unwrap();
        let mut board = Board::new(grid, position_after(Rules::CLASSIC, &[0]), Some(Cell::new(0)));
        board.cursor = Some(BoardCursor { cell: Cell::new(7), style: Style::new() });

        let rows = rendered_rows(board, size);

        assert_eq!(rows[0], "╭──────┲━━━━━━┱──────╮");
        assert_eq!(rows[2], "├──────╄━━━━━━╃──────┤");
    }

    #[test]
    fn a_win_on_the_smallest_cells_is_struck_through_and_its_marks_stay() {
        let win_along_row = [1, 7, 2, 8, 3];
        assert_eq!(bottom_row_after(&win_along_row), " 1  ·━X━X━X━· · ·");

        let win_along_diagonal = [1, 7, 9, 8, 17];
        assert_eq!(bottom_row_after(&win_along_diagonal), " 1  ·╱X╱· · · · ·");
    }
}
