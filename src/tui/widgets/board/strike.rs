//! The line that is struck through a winning row of marks.

use ratatui::prelude::*;

use super::pixels::{Point, braille_character};
use crate::tui::drawing::theme;

/// How many columns a dotted strike reaches to either side of its exact course.
const DOTTED_HALF_WIDTH: f32 = 0.6;

/// The only characters that the strike replaces: blanks, and the board's lines.
const BACKGROUND: [char; 4] = [' ', '─', '│', '┼'];

/// A straight line through the centres of two cells, which goes on to their far edges. It is thinner
/// than the marks, and passes behind them.
pub struct StrikeThrough {
    /// The area of the cell, or of ultimate's small board, at one end.
    pub from: Rect,
    /// The area of the cell or small board at the other end.
    pub to: Rect,
    /// How much of the strike is drawn, from 0 to 1. It grows from the top, or from the left.
    pub progress: f32,
    pub has_lines_between_rows: bool,
    pub ascii: bool,
}

/// The way in which a strike runs, when it is read from left to right.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slope {
    Horizontal,
    Vertical,
    Rising,
    Falling,
}

impl StrikeThrough {
    pub fn draw(&self, buffer: &mut Buffer) {
        let slope = self.slope();
        let is_diagonal = matches!(slope, Slope::Rising | Slope::Falling);
        let has_tall_cells = self.from.height > 1;

        if slope == Slope::Horizontal {
            self.draw_horizontal(buffer);
        } else if is_diagonal && has_tall_cells && !self.ascii {
            self.draw_dotted(buffer);
        } else {
            self.draw_row_by_row(buffer);
        }
    }

    fn draw_horizontal(&self, buffer: &mut Buffer) {
        let mut area = self.from.union(self.to);
        // A mark fills a cell of one column, so the strike has to stick out to be seen at its ends.
        if self.from.width == 1 {
            area = area.outer(Margin::new(1, 0));
        }

        let y = Point::centre_of(self.from).y as u16;
        let character = self.line_character();
        for x in area.x..area.x + self.drawn_part_of(area.width) {
            paint_behind_marks(Position::new(x, y), character, buffer);
        }
    }

    /// Draws a diagonal in Braille dots, which can follow any angle.
    fn draw_dotted(&self, buffer: &mut Buffer) {
        let course = self.course();
        let covers = |point: Point| (point.x - course.x_at(point.y)).abs() < DOTTED_HALF_WIDTH;

        for position in self.drawn_rows().positions() {
            if let Some(dots) = braille_character(position, covers) {
                paint_behind_marks(position, dots, buffer);
            }
        }
    }

    /// Draws a vertical or diagonal strike with a line character where it crosses each row.
    fn draw_row_by_row(&self, buffer: &mut Buffer) {
        let course = self.course();
        let character = self.line_character();
        // Without lines between the rows, the marks would hide all of it. It then passes on both
        // sides of each mark.
        let reach = if self.has_lines_between_rows { 0 } else { 1 };

        for row in self.drawn_rows().rows() {
            let crossing = course.x_at(Point::centre_of(row).y) as u16;
            for x in crossing - reach..=crossing + reach {
                paint_behind_marks(Position::new(x, row.y), character, buffer);
            }
        }
    }

    /// Returns the rows that a vertical or diagonal strike has reached so far.
    fn drawn_rows(&self) -> Rect {
        let area = self.from.union(self.to);
        Rect { height: self.drawn_part_of(area.height), ..area }
    }

    /// Returns how many characters of a length the strike has reached so far.
    fn drawn_part_of(&self, length: u16) -> u16 {
        (f32::from(length) * self.progress).ceil() as u16
    }

    fn course(&self) -> Course {
        Course { start: Point::centre_of(self.from), end: Point::centre_of(self.to) }
    }

    fn slope(&self) -> Slope {
        let goes_right = self.to.x > self.from.x;
        let goes_down = self.to.y > self.from.y;

        if self.from.y == self.to.y {
            Slope::Horizontal
        } else if self.from.x == self.to.x {
            Slope::Vertical
        } else if goes_right == goes_down {
            Slope::Falling
        } else {
            Slope::Rising
        }
    }

    fn line_character(&self) -> char {
        let (unicode, ascii) = match self.slope() {
            Slope::Horizontal => ('━', '='),
            Slope::Vertical => ('┃', '|'),
            Slope::Rising => ('╱', '/'),
            Slope::Falling => ('╲', '\\'),
        };
        if self.ascii { ascii } else { unicode }
    }
}

/// The exact course of a strike that is not horizontal, as a straight line through two points.
struct Course {
    start: Point,
    end: Point,
}

impl Course {
    /// Returns the column at which the course crosses the height `y`.
    fn x_at(&self, y: f32) -> f32 {
        let across = self.end.x - self.start.x;
        let down = self.end.y - self.start.y;
        self.start.x + (y - self.start.y) * across / down
    }
}

/// Writes one character of the strike, unless a mark or some text is already there.
fn paint_behind_marks(position: Position, character: char, buffer: &mut Buffer) {
    let target = &mut buffer[position];
    if target.symbol().starts_with(BACKGROUND) {
        target.set_char(character).set_style(theme::overriding(theme::STRONG));
    }
}
