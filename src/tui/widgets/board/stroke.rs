//! The solid, bold stroke that goes through a winning line, and the tick that is drawn with it.

use ratatui::prelude::*;

use super::pixels::{COLUMNS_PER_ROW, Point, Segment, merged_quadrants, quadrant_character};
use super::{Piece, character_at};
use crate::tui::drawing::theme;

/// The thinnest stroke reaches this many columns to either side, which makes it one row thick.
const MIN_HALF_WIDTH: f32 = 0.95;
/// A stroke through large cells reaches one column to either side for so many rows of a cell.
const CELL_ROWS_PER_HALF_WIDTH: f32 = 6.0;
/// A stroke goes on for this many columns beyond the marks at its ends.
const OVERSHOOT: f32 = 1.5;

const ASCII_INK: char = '#';

/// A straight stroke, as of a thick pen. It covers pictures, and shows letters and digits in reverse.
pub struct Stroke {
    course: Segment,
    /// How many columns the stroke reaches to either side of its course.
    half_width: f32,
    style: Style,
    ascii: bool,
}

impl Stroke {
    /// Returns the stroke through the marks of two cells, or of two of ultimate's small boards. It
    /// runs from the left, or from the top.
    pub fn through(first: Rect, last: Rect, ascii: bool) -> Self {
        let is_in_order = (first.x, first.y) < (last.x, last.y);
        let (from, to) = if is_in_order { (first, last) } else { (last, first) };

        let between_marks = Segment { start: Piece::centre_in(from), end: Piece::centre_in(to) };
        let beyond_centre = Piece::radius_in(from) + OVERSHOOT;
        let course = Segment {
            start: between_marks.point_at(-beyond_centre),
            end: between_marks.point_at(between_marks.length() + beyond_centre),
        };
        let half_width = (f32::from(from.height) / CELL_ROWS_PER_HALF_WIDTH).max(MIN_HALF_WIDTH);
        Self { course, half_width, style: theme::STRONG, ascii }
    }

    /// Draws the part of the stroke that lies in `area`. `share` says how much of its length is drawn,
    /// from 0 to 1.
    pub fn draw(&self, share: f32, area: Rect, buffer: &mut Buffer) {
        let drawn_length = share * self.course.length();
        let covers = |point| {
            let offset = self.course.offset_of(point);
            (0.0..=drawn_length).contains(&offset.along) && offset.aside <= self.half_width
        };
        for position in area.intersection(buffer.area).positions() {
            self.paint(position, covers, buffer);
        }
    }

    fn paint(&self, position: Position, covers: impl Fn(Point) -> bool, buffer: &mut Buffer) {
        let style = theme::overriding(self.style);
        let old = character_at(position, buffer);
        let covers_centre = covers(Point::centre_of_character(position));

        if old.is_ascii_alphanumeric() {
            if covers_centre {
                buffer[position].set_style(style.reversed());
            }
        } else if self.ascii {
            if covers_centre {
                buffer[position].set_char(ASCII_INK).set_style(style);
            }
        } else if let Some(mut ink) = quadrant_character(position, covers) {
            // Where two strokes meet, a character shows the pixels of both.
            let holds_other_stroke = buffer[position].fg == style.fg.unwrap_or_default();
            if holds_other_stroke {
                ink = merged_quadrants(old, ink).unwrap_or(ink);
            }
            buffer[position].set_char(ink).set_style(style);
        }
    }
}

/// A large green tick in the middle of its area, which says that something has been passed. It needs
/// an area of at least four rows and ten columns to look like one.
pub struct Tick {
    /// How much of the tick is drawn, from 0 to 1.
    pub share: f32,
    pub ascii: bool,
}

impl Tick {
    /// The tick is three units wide and two units tall. With its margins it needs this many.
    const UNITS_ACROSS: f32 = 4.0;
    const UNITS_DOWN: f32 = 3.0;
    const HALF_WIDTH_IN_UNITS: f32 = 0.25;

    /// Returns the tick's short stroke, which is one unit high, and its long one, which is two.
    fn strokes(&self, area: Rect) -> [Stroke; 2] {
        let unit_for_width = f32::from(area.width) / Self::UNITS_ACROSS;
        let unit_for_height = f32::from(area.height) * COLUMNS_PER_ROW / Self::UNITS_DOWN;
        let unit = unit_for_width.min(unit_for_height);
        let half_width = (unit * Self::HALF_WIDTH_IN_UNITS).max(MIN_HALF_WIDTH);

        let centre = Point::centre_of(area);
        let point = |right: f32, down: f32| Point {
            x: centre.x + right * unit,
            y: centre.y + down * unit / COLUMNS_PER_ROW,
        };
        let corner = point(-0.5, 1.0);
        let to_corner = Segment { start: point(-1.5, 0.0), end: corner };
        // The short stroke runs past the corner, so that the corner is square.
        let short =
            Segment { end: to_corner.point_at(to_corner.length() + half_width), ..to_corner };
        let long = Segment { start: corner, end: point(1.5, -1.0) };

        [short, long].map(|course| Stroke {
            course,
            half_width,
            style: theme::GOOD,
            ascii: self.ascii,
        })
    }
}

impl Widget for Tick {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let strokes = self.strokes(area);
        let whole_length: f32 = strokes.iter().map(|stroke| stroke.course.length()).sum();

        let mut length_left = self.share * whole_length;
        for stroke in strokes {
            let length = stroke.course.length();
            stroke.draw((length_left / length).min(1.0), area, buffer);
            length_left -= length;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::widgets::testing::rows_of;

    fn tick_rows(share: f32, ascii: bool) -> Vec<String> {
        let area = Rect::new(0, 0, 24, 8);
        let mut buffer = Buffer::empty(area);
        Tick { share, ascii }.render(area, &mut buffer);
        rows_of(&buffer)
    }

    #[test]
    fn the_tick_is_drawn_down_and_then_up() {
        let pictures = [tick_rows(0.3, false), tick_rows(1.0, false), tick_rows(1.0, true)];
        insta::assert_snapshot!(pictures.concat().join("\n"));
    }
}
