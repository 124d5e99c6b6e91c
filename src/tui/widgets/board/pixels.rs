//! Drawing shapes in finer detail than whole characters, with characters that are grids of pixels.
//!
//! A shape is given as a function that says whether it covers a point. A pixel is filled if the
//! shape covers its centre.

use ratatui::layout::{Position, Rect};
use ratatui::symbols::braille::BRAILLE;
use ratatui::symbols::pixel::QUADRANTS;

/// Both kinds of character have two columns of pixels.
const PIXEL_COLUMNS: u8 = 2;
const QUADRANT_PIXEL_ROWS: u8 = 2;
const BRAILLE_PIXEL_ROWS: u8 = 4;

/// A point in the buffer, in columns and rows with their fractions.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn centre_of(area: Rect) -> Self {
        Self {
            x: f32::from(area.x) + f32::from(area.width) / 2.0,
            y: f32::from(area.y) + f32::from(area.height) / 2.0,
        }
    }

    pub fn centre_of_character(position: Position) -> Self {
        Self { x: f32::from(position.x) + 0.5, y: f32::from(position.y) + 0.5 }
    }
}

/// Returns the character of 2x2 blocks that shows the part of a shape at `position`, or `None` if
/// that part is empty.
pub fn quadrant_character(position: Position, covers: impl Fn(Point) -> bool) -> Option<char> {
    match filled_pixels(position, QUADRANT_PIXEL_ROWS, covers) {
        0 => None,
        pixels => Some(QUADRANTS[pixels]),
    }
}

/// Returns the Braille character of 2x4 dots that shows the part of a shape at `position`, or `None`
/// if that part is empty.
pub fn braille_character(position: Position, covers: impl Fn(Point) -> bool) -> Option<char> {
    match filled_pixels(position, BRAILLE_PIXEL_ROWS, covers) {
        0 => None,
        pixels => Some(BRAILLE[pixels]),
    }
}

/// Returns a bit for each pixel of a character that the shape covers. The bits count from the top
/// left, row by row, which is how ratatui indexes its tables of symbols.
fn filled_pixels(position: Position, pixel_rows: u8, covers: impl Fn(Point) -> bool) -> usize {
    let mut pixels = 0;
    for row in 0..pixel_rows {
        for column in 0..PIXEL_COLUMNS {
            let centre = Point {
                x: f32::from(position.x) + (f32::from(column) + 0.5) / f32::from(PIXEL_COLUMNS),
                y: f32::from(position.y) + (f32::from(row) + 0.5) / f32::from(pixel_rows),
            };
            if covers(centre) {
                pixels |= 1 << (row * PIXEL_COLUMNS + column);
            }
        }
    }
    pixels
}
