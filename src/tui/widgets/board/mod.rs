//! The board: its lines and labels, the pieces, the notes, and the cursor.

mod grid;
mod notes;
mod piece;
mod small_boards;
mod strike;
mod tips;

use ratatui::prelude::*;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::widgets::{Block, BorderType};

use crate::game::{Cell, Labels, Mark, Position, Rules};
use crate::tui::drawing::theme;
use strike::Strike;

pub use grid::Grid;
pub use notes::Notes;
pub use piece::Piece;
pub use tips::{legend as tips_legend, notes as tips_notes};

/// It is drawn where its grid lies, clipped to the area.
pub struct Board {
    grid: Grid,
    pub position: Position,
    last_move: Option<Cell>,
    pub cursor: Option<(Cell, Style)>,
    pub notes: Notes,
    pub ascii: bool,
    /// In ultimate: whether to show where the cursor's cell would send the other side.
    pub shows_next_board: bool,
    /// In ultimate: the small board that a first digit has picked for a free move.
    pub picked_board: Option<usize>,
    /// How much of the stroke through a winning line has been drawn, from 0 to 1.
    pub stroke_share: f32,
}

impl Board {
    pub fn new(grid: Grid, position: Position, last_move: Option<Cell>) -> Self {
        Self {
            grid,
            position,
            last_move,
            cursor: None,
            notes: Notes::default(),
            ascii: false,
            shows_next_board: false,
            picked_board: None,
            stroke_share: 1.0,
        }
    }
}

impl Widget for Board {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.union(Rect::from((self.grid.origin, self.grid.size()))) != area {
            return;
        }
        if self.grid.rule_height() > 0 {
            self.draw_lines(buffer);
        }
        for cell in self.grid.rules.cells() {
            self.draw_cell(cell, buffer);
        }
        if let Some(boards) = self.position.small_boards() {
            self.draw_small_boards(boards, buffer);
        }
        self.draw_winning_line(buffer);
        for cell in self.notes.lit {
            let style = self.position.mark_at(cell).map_or(Style::new(), theme::mark);
            self.light(self.grid.cell(cell), style, buffer);
        }
        if let Some((cell, style)) = self.cursor {
            self.draw_cursor(self.grid.cell(cell), style.bold().not_dim(), buffer);
        }
        if self.grid.has_coordinates() {
            self.draw_coordinates(buffer);
        } else if let Some(boards) = self.position.small_boards() {
            self.number_small_boards(boards, buffer);
        }
    }
}

impl Board {
    fn draw_lines(&self, buffer: &mut Buffer) {
        const JOINTS: [[&str; 3]; 3] = [["╭", "┬", "╮"], ["├", "┼", "┤"], ["╰", "┴", "╯"]];
        let (area, pitch) = (self.grid.lines(), self.grid.block_pitch());
        let place = |at: u16, length: u16| usize::from(at > 0) + usize::from(at + 1 == length);
        // A board with coordinates is open at its edges, like a sheet of paper.
        let edge = u16::from(self.grid.has_coordinates() && self.grid.is_ruled());
        for y in edge..area.height - edge {
            let on_rule = y % pitch.height == 0;
            for x in (edge..area.width - edge).filter(|x| on_rule || x % pitch.width == 0) {
                let symbol = match (x % pitch.width, on_rule) {
                    (0, true) => JOINTS[place(y, area.height)][place(x, area.width)],
                    (0, false) => "│",
                    _ => "─",
                };
                buffer[(area.x + x, area.y + y)].set_symbol(symbol).set_style(theme::FAINT);
            }
        }
    }

    fn draw_coordinates(&self, buffer: &mut Buffer) {
        let (grid, rules) = (self.grid, self.grid.rules);
        let (lit_column, lit_row) = self.cursor.map(|(cell, _)| rules.column_and_row(cell)).unzip();
        let style = |lit| Style::reset().patch(if lit { theme::STRONG } else { theme::FAINT });
        for column in 0..rules.width() {
            let cell = grid.cell(rules.cell_at(column, 0));
            buffer[(cell.x + cell.width / 2, grid.origin.y + grid.size().height - 1)]
                .set_char(Rules::column_letter(column))
                .set_style(style(lit_column == Some(column)));
        }
        for row in 0..rules.height() {
            let cell = grid.cell(rules.cell_at(0, row));
            let y = cell.y + cell.height.saturating_sub(1) / 2;
            let number = format!("{:2}", row + 1);
            buffer.set_string(grid.origin.x, y, number, style(lit_row == Some(row)));
        }
    }

    fn draw_cell(&self, cell: Cell, buffer: &mut Buffer) {
        let area = self.grid.cell(cell);
        if let Some(mark) = self.position.mark_at(cell) {
            self.draw_mark(cell, mark, buffer);
        } else if self.notes.covers(cell) {
            self.notes.draw_signs(&self.grid, cell, buffer);
        } else if !self.grid.is_ruled() {
            let (text, style) = match self.digit_of(cell) {
                Some(digit) => (digit.to_string(), Style::new()),
                None if self.grid.rules.screen_labels() != Labels::Numbers => {
                    ("·".into(), theme::FAINT)
                }
                None => (cell.to_string(), theme::FAINT),
            };
            let x = (area.x + area.width / 2 + 1).saturating_sub(text.chars().count() as u16);
            buffer.set_string(x, area.y + area.height.saturating_sub(1) / 2, text, style);
        }
        if self.grid.is_ruled() && !self.grid.has_coordinates() {
            let style = match self.cursor {
                Some((cursor, _)) if cursor == cell => theme::STRONG,
                // Many labels would crowd out the marks.
                _ if self.grid.rules.cell_count() > 25 => theme::FAINT,
                _ => Style::new(),
            };
            let style = Style::reset().patch(style);
            buffer.set_string(area.x + inset(area), area.y, cell.to_string(), style);
        }
    }

    fn draw_mark(&self, cell: Cell, mark: Mark, buffer: &mut Buffer) {
        let (area, style) = (self.grid.cell(cell), theme::mark(mark).bold());
        Piece { mark, ascii: self.ascii }.render(area, buffer);
        // The end of a line needs no further sign.
        if self.last_move != Some(cell) || self.position.makes_line(mark, cell) {
            return;
        }
        let (sign, close) = if self.notes.doubts_last_move { ("?", '?') } else { ("●", ')') };
        if self.grid.is_roomy() {
            let style = if self.notes.doubts_last_move { theme::WARNING } else { style };
            return buffer.set_string(area.right() - 1 - inset(area), area.y, sign, style);
        }
        let x = area.x + area.width / 2;
        let cursor = self.cursor.map(|(cursor, _)| self.grid.cell(cursor));
        // Its brackets would run into the cursor's.
        if area.width == 1 && cursor.is_some_and(|at| at.y == area.y && at.x.abs_diff(x) <= 2) {
            buffer[(x, area.y)].set_style(Style::new().reversed());
        } else {
            buffer.set_string(x - 1, area.y, format!("({mark}{close}"), style);
        }
    }

    /// The marks outside it are dimmed.
    fn draw_winning_line(&self, buffer: &mut Buffer) {
        let (ends, owner) = (self.position.line_ends(), self.position.turn().other());
        if !ends.is_empty() && self.position.small_boards().is_none() {
            for cell in self.position.taken() - self.position.in_lines(owner) {
                buffer.set_style(self.grid.cell(cell), theme::FAINT.not_bold());
            }
        }
        for (from, to) in ends {
            let [from, to] = [from, to].map(|cell| self.grid.block(cell));
            let (share, is_ruled) = (self.stroke_share, self.grid.rule_height() > 0);
            Strike { from, to, share, style: theme::STRONG, is_ruled, ascii: self.ascii }
                .render(buffer.area, buffer);
        }
    }

    fn light(&self, cell: Rect, style: Style, buffer: &mut Buffer) {
        if self.grid.is_roomy() && self.grid.is_ruled() {
            frame(cell, BorderType::Double, style.not_dim(), buffer);
        } else {
            buffer.set_style(cell, style.reversed().not_dim());
        }
    }

    fn draw_cursor(&self, cell: Rect, style: Style, buffer: &mut Buffer) {
        if !self.grid.is_ruled() && cell.height == 1 {
            buffer.set_string(cell.x - 1, cell.y, "[", style);
            buffer.set_string(cell.right(), cell.y, "]", style);
        } else {
            frame(cell, BorderType::Thick, style, buffer);
        }
    }
}

/// Merged, so that the grid's lines still meet at its corners.
fn frame(cell: Rect, border: BorderType, style: Style, buffer: &mut Buffer) {
    let block = Block::bordered().border_type(border).merge_borders(MergeStrategy::Fuzzy);
    block.border_style(style).render(cell.outer(Margin::new(1, 1)), buffer);
}

/// A wide cell keeps its label and its sign off the lines.
const fn inset(cell: Rect) -> u16 {
    (cell.width > 12) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{game, play, rules};
    use crate::tui::widgets::drawn;

    #[test]
    fn the_cursor_joins_the_lines_around_it() {
        let grid = Grid::largest(Rules::CLASSIC, Size::new(22, 7)).unwrap();
        let mut board = Board::new(grid, play(Rules::CLASSIC, &[0]), Some(Cell::new(0)));
        board.cursor = Some((Cell::new(7), Style::new()));
        let rows = drawn(22, 7, |area, buffer| board.render(area, buffer));
        assert_eq!([&rows[0], &rows[2]], ["╭──────┲━━━━━━┱──────╮", "├──────╄━━━━━━╃──────┤"]);
    }

    #[test]
    fn a_win_on_the_smallest_cells_is_struck_through_and_its_marks_stay() {
        for (moves, row) in
            [([1, 7, 2, 8, 3], " 1  ·━X━X━X━· · ·"), ([1, 7, 9, 8, 17], " 1  ·╱X╱· · · · ·")]
        {
            let game = game(rules(7, 7, 3), &moves);
            let board = Board::new(
                Grid::smallest(game.rules()),
                *game.position(),
                game.moves().last().copied(),
            );
            assert_eq!(drawn(18, 8, |area, buffer| board.render(area, buffer))[6], row);
        }
    }
}
