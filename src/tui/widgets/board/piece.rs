//! An X or an O at any size.
//!
//! The smallest piece is a letter, the next few sizes are fixed pictures, and larger pieces are
//! worked out from the geometry of a cross or a ring.

use ratatui::prelude::*;

use super::pixels::{COLUMNS_PER_ROW, Point, quadrant_character};
use super::{centred_text_start, middle_column};
use crate::game::Mark;
use crate::tui::drawing::theme;

/// The narrowest area that holds one of the pictures made of block characters.
const MIN_PICTURE_WIDTH: u16 = 6;
/// In a lower area than this, whole characters are too coarse to show a shape, so an ASCII piece is
/// a picture made of punctuation.
const MIN_ASCII_SHAPE_HEIGHT: u16 = 7;
/// From this height of area upwards, an ASCII picture is six columns wide instead of four.
const MIN_WIDE_ASCII_PICTURE_HEIGHT: u16 = 5;

/// An imagined mark leaves one in so many of its cell's rows free, both above and below it.
const ROWS_PER_IMAGINED_MARGIN_ROW: u16 = 4;

/// A side's mark, drawn in the middle of its area and as large as leaves a margin around it.
pub struct Piece {
    pub mark: Mark,
    pub ascii: bool,
}

impl Widget for Piece {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let holds_picture = area.width >= MIN_PICTURE_WIDTH;
        let style = theme::mark_style(self.mark);

        if Self::is_letter_in(area) {
            self.draw_letter(area, buffer);
        } else if area.height == 2 {
            draw_picture(&self.two_row_picture(), area, style, buffer);
        } else if self.ascii && area.height < MIN_ASCII_SHAPE_HEIGHT {
            draw_picture(&self.three_row_ascii_picture(area.height), area, style.bold(), buffer);
        } else if self.ascii {
            self.draw_shape_in_letters(area, buffer);
        } else if area.height == 3 && holds_picture {
            draw_picture(&self.three_row_picture(), area, style, buffer);
        } else {
            self.draw_shape_in_quadrants(area, buffer);
        }
    }
}

impl Piece {
    /// The fewest rows in which a piece is always a picture or a shape, and never just a letter.
    pub const MIN_PICTURE_HEIGHT: u16 = 3;

    /// Returns whether a piece in this area is just a letter.
    pub(super) const fn is_letter_in(area: Rect) -> bool {
        let holds_two_row_picture = area.height == 2 && area.width >= MIN_PICTURE_WIDTH;
        area.height < Self::MIN_PICTURE_HEIGHT && !holds_two_row_picture
    }

    /// Returns the middle of a piece that is drawn in this area.
    pub(super) fn centre_in(area: Rect) -> Point {
        if Self::is_letter_in(area) {
            Point::centre_of_character(Position::new(middle_column(area), area.y + area.height / 2))
        } else {
            Point::centre_of(area)
        }
    }

    /// Returns how many columns a piece in this area reaches from its middle. For a letter it is 0.
    pub(super) fn radius_in(area: Rect) -> f32 {
        if Self::is_letter_in(area) {
            0.0
        } else if area.height <= Self::MIN_PICTURE_HEIGHT {
            f32::from(area.height)
        } else {
            Shape::radius_in(area)
        }
    }

    /// Returns the part of a cell for a mark that has not been made. It is smaller than a real mark.
    pub(super) const fn imagined_area(cell: Rect) -> Rect {
        let margin = if cell.height == Self::MIN_PICTURE_HEIGHT {
            1
        } else {
            cell.height / ROWS_PER_IMAGINED_MARGIN_ROW
        };
        Rect { y: cell.y + margin, height: cell.height - 2 * margin, ..cell }
    }

    fn draw_letter(&self, area: Rect, buffer: &mut Buffer) {
        let Position { x, y } = Self::centre_in(area).character();
        buffer.set_string(x, y, self.mark.to_string(), theme::mark_style(self.mark).bold());
    }

    #[rustfmt::skip]
    const fn two_row_picture(&self) -> [&'static str; 2] {
        match self.mark {
            Mark::X if self.ascii => [
                r" \/ ",
                r" /\ ",
            ],
            Mark::O if self.ascii => [
                ".--.",
                "'--'",
            ],
            Mark::X => [
                "▀▙▟▀",
                "▄▛▜▄",
            ],
            Mark::O => [
                "▄▀▀▄",
                "▀▄▄▀",
            ],
        }
    }

    #[rustfmt::skip]
    const fn three_row_picture(&self) -> [&'static str; 3] {
        match self.mark {
            Mark::X => [
                "▀▙▖▗▟▀",
                "  ██  ",
                "▄▛▘▝▜▄",
            ],
            Mark::O => [
                "▗▞▀▀▚▖",
                "▐    ▌",
                "▝▚▄▄▞▘",
            ],
        }
    }

    #[rustfmt::skip]
    const fn three_row_ascii_picture(&self, area_height: u16) -> [&'static str; 3] {
        let is_wide = area_height >= MIN_WIDE_ASCII_PICTURE_HEIGHT;
        match self.mark {
            Mark::X if is_wide => [
                r"\\  //",
                r" >><< ",
                r"//  \\",
            ],
            Mark::O if is_wide => [
                " .--. ",
                "(    )",
                " '--' ",
            ],
            Mark::X => [
                r"\  /",
                r" >< ",
                r"/  \",
            ],
            Mark::O => [
                ".--.",
                "|  |",
                "'--'",
            ],
        }
    }

    /// Draws the shape in block characters, each of which shows four pixels.
    fn draw_shape_in_quadrants(&self, area: Rect, buffer: &mut Buffer) {
        let shape = Shape::new(self.mark, area);
        for position in area.positions() {
            if let Some(character) = quadrant_character(position, |point| shape.covers(point)) {
                buffer[position].set_char(character).set_style(theme::mark_style(self.mark));
            }
        }
    }

    /// Draws the shape by repeating the mark's own letter.
    fn draw_shape_in_letters(&self, area: Rect, buffer: &mut Buffer) {
        let shape = Shape::new(self.mark, area);
        let letter = match self.mark {
            Mark::X => 'X',
            Mark::O => 'O',
        };
        for position in area.positions() {
            if shape.covers(Point::centre_of_character(position)) {
                buffer[position].set_char(letter).set_style(theme::mark_style(self.mark));
            }
        }
    }
}

/// Draws rows of text in the middle of an area. An odd spare row goes above them.
fn draw_picture(rows: &[&str], area: Rect, style: Style, buffer: &mut Buffer) {
    let x = centred_text_start(area, rows[0].chars().count());
    let spare_rows = area.height - rows.len() as u16;
    let top = area.y + spare_rows.div_ceil(2);

    for (y, row) in (top..).zip(rows) {
        buffer.set_string(x, y, row, style);
    }
}

/// The geometry of a cross or a ring. Its lengths are in columns, in both directions.
struct Shape {
    mark: Mark,
    centre: Point,
    radius: f32,
    /// How far each arm of the cross reaches to either side of its diagonal. The ring's thickness
    /// follows from it.
    thickness: f32,
}

impl Shape {
    /// The margin above and below a shape takes one row in so many.
    const ROWS_PER_MARGIN_ROW: u16 = 5;
    const RADIUS_PER_THICKNESS: f32 = 5.0;
    const MIN_THICKNESS: f32 = 0.8;
    /// How far the ring reaches inside its radius, as a multiple of the thickness.
    const RING_INNER_REACH: f32 = 1.5;
    /// How many columns the ring reaches outside its radius.
    const RING_OUTER_REACH: f32 = 0.15;

    fn radius_in(area: Rect) -> f32 {
        let margin_rows = (area.height / Self::ROWS_PER_MARGIN_ROW).max(1);
        let diameter = f32::from(area.height - margin_rows) * COLUMNS_PER_ROW;
        diameter / 2.0
    }

    fn new(mark: Mark, area: Rect) -> Self {
        let radius = Self::radius_in(area);
        let thickness = (radius / Self::RADIUS_PER_THICKNESS).max(Self::MIN_THICKNESS);
        Self { mark, centre: Point::centre_of(area), radius, thickness }
    }

    fn covers(&self, point: Point) -> bool {
        // Both shapes are symmetrical, so only the distances from the centre matter.
        let across = (point.x - self.centre.x).abs();
        let down = (point.y - self.centre.y).abs() * COLUMNS_PER_ROW;

        match self.mark {
            Mark::X => {
                let is_near_diagonal = (across - down).abs() <= self.thickness;
                let is_within_square = across.max(down) <= self.radius;
                is_near_diagonal && is_within_square
            }
            Mark::O => {
                let inner_radius = self.radius - Self::RING_INNER_REACH * self.thickness;
                let outer_radius = self.radius + Self::RING_OUTER_REACH;
                (inner_radius..=outer_radius).contains(&across.hypot(down))
            }
        }
    }
}
