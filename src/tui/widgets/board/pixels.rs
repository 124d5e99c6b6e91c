//! Drawing shapes in finer detail than whole characters, with block characters that each show 2x2
//! pixels.
//!
//! A shape is given as a function that says whether it covers a point. A pixel is filled if the
//! shape covers its centre.

use ratatui::layout::{Position, Rect};
use ratatui::symbols::pixel::QUADRANTS;

/// A character is about twice as tall as it is wide.
pub const COLUMNS_PER_ROW: f32 = 2.0;

/// A character has this many pixels across, and as many down.
const PIXELS_PER_SIDE: u8 = 2;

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

    /// Returns the position of the character that holds this point.
    pub const fn character(self) -> Position {
        Position::new(self.x as u16, self.y as u16)
    }

    /// Returns how far away another point looks, in columns.
    pub fn distance_to(self, other: Self) -> f32 {
        (other.x - self.x).hypot((other.y - self.y) * COLUMNS_PER_ROW)
    }
}

/// The straight line from one point to another. Its lengths are in columns, in every direction.
#[derive(Clone, Copy)]
pub struct Segment {
    pub start: Point,
    pub end: Point,
}

/// Where a point lies, as seen from the start of a [`Segment`].
pub struct Offset {
    /// How far the point is towards the segment's end. It is negative behind the start.
    pub along: f32,
    /// How far the point is to either side of the segment. It is never negative.
    pub aside: f32,
}

impl Segment {
    pub fn length(self) -> f32 {
        self.start.distance_to(self.end)
    }

    /// Returns the point that lies so many columns from the start, towards the end.
    pub fn point_at(self, along: f32) -> Point {
        let share = along / self.length();
        Point {
            x: self.start.x + share * (self.end.x - self.start.x),
            y: self.start.y + share * (self.end.y - self.start.y),
        }
    }

    pub fn offset_of(self, point: Point) -> Offset {
        let right = (self.end.x - self.start.x) / self.length();
        let down = (self.end.y - self.start.y) * COLUMNS_PER_ROW / self.length();
        let x = point.x - self.start.x;
        let y = (point.y - self.start.y) * COLUMNS_PER_ROW;
        Offset { along: x * right + y * down, aside: (x * down - y * right).abs() }
    }
}

/// Returns the block character that shows the part of a shape at `position`, or `None` if that part
/// is empty.
pub fn quadrant_character(position: Position, covers: impl Fn(Point) -> bool) -> Option<char> {
    // The bits count from the top left, row by row, which is how ratatui indexes its table.
    let mut pixels = 0;
    for row in 0..PIXELS_PER_SIDE {
        for column in 0..PIXELS_PER_SIDE {
            let centre = Point {
                x: f32::from(position.x) + (f32::from(column) + 0.5) / f32::from(PIXELS_PER_SIDE),
                y: f32::from(position.y) + (f32::from(row) + 0.5) / f32::from(PIXELS_PER_SIDE),
            };
            if covers(centre) {
                pixels |= 1 << (row * PIXELS_PER_SIDE + column);
            }
        }
    }
    if pixels == 0 { None } else { Some(QUADRANTS[pixels]) }
}

/// Returns the block character that has the pixels of both of these, or `None` if either of them is
/// neither a block character nor a space.
pub fn merged_quadrants(first: char, second: char) -> Option<char> {
    let pixels_of = |character| QUADRANTS.iter().position(|&quadrant| quadrant == character);
    Some(QUADRANTS[pixels_of(first)? | pixels_of(second)?])
}
