//! The parts of the arrow that shows a threat: its shaft, its head, and the bar at which a block
//! stops it. All of them pass behind the marks and the text, and in front of lines and frames.

use std::cmp::Ordering;
use std::f32::consts::SQRT_2;

use ratatui::prelude::*;

use super::pixels::{COLUMNS_PER_ROW, Point, Segment, merged_quadrants, quadrant_character};
use super::{Piece, character_at, is_line_character};
use crate::tui::drawing::theme;

/// A shaft reaches this many columns to either side, which makes it one pixel thick.
const SHAFT_HALF_WIDTH: f32 = 0.55;
/// A shaft of pixels keeps this many columns away from the middle of a mark that is a letter.
const CLEARANCE_AROUND_LETTER: f32 = 1.1;
/// A diagonal shaft keeps this many columns from the corners of a picture of a mark that has not been
/// made. If it joined the arms of a small X, that would look like a large one.
const GAP_AROUND_IMAGINED_MARK: f32 = 2.75;
/// A bar reaches this many columns to either side for each row of a cell's height.
const BAR_REACH_PER_ROW: f32 = 0.65;
const BAR_HALF_WIDTH: f32 = 0.58;
/// A head at the edge of a small board has its tip this many columns beyond the middle of that edge.
const TIP_BEYOND_EDGE: f32 = 1.0;
/// A pixel that lies exactly on the edge of a head is filled, whatever the rounding.
const EDGE_TOLERANCE: f32 = 0.05;
/// The middle of the lower pixel of a character is this far down its row.
const LOWER_PIXEL_MIDDLE: f32 = 0.75;

/// In a lower cell than this, a head of pixels is too coarse to look like one.
const MIN_HEIGHT_FOR_PIXEL_HEAD: u16 = 4;

/// The way in which an arrow points.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Left,
    Right,
    Up,
    Down,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

/// A mark that an arrow runs through.
#[derive(Clone, Copy)]
pub struct MarkOnArrow {
    /// The area of the mark's cell or small board.
    pub area: Rect,
    /// Whether the mark has not been made, and so is drawn small.
    pub is_imagined: bool,
}

/// An arrow from the mark at one end of a threat to the cell that the threat lacks.
pub struct Arrow {
    /// The area of the cell, or of ultimate's small board, in which the arrow starts.
    pub from: Rect,
    /// The area of the cell or small board that the arrow points into.
    pub to: Rect,
    /// The marks that the arrow runs through.
    pub marks: Vec<MarkOnArrow>,
    /// How many cells or small boards the arrow's end is from its start.
    pub steps: usize,
    pub has_gaps_between_rows: bool,
    pub style: Style,
    pub ascii: bool,
}

impl Arrow {
    const fn is_horizontal(&self) -> bool {
        self.from.y == self.to.y
    }

    const fn is_diagonal(&self) -> bool {
        !self.is_horizontal() && self.from.x != self.to.x
    }

    /// Returns whether the cells are large enough for every shaft to be made of pixels.
    const fn is_large(&self) -> bool {
        self.to.height >= Piece::MIN_PICTURE_HEIGHT
    }

    /// Returns the one character that stands for the head in a small cell, or in ASCII.
    pub fn head_character(&self) -> char {
        let (unicode, ascii) = match self.heading() {
            Heading::Left => ('←', '<'),
            Heading::Right => ('→', '>'),
            Heading::Up => ('↑', '^'),
            Heading::Down => ('↓', 'v'),
            Heading::UpLeft => ('↖', '+'),
            Heading::UpRight => ('↗', '+'),
            Heading::DownLeft => ('↙', '+'),
            Heading::DownRight => ('↘', '+'),
        };
        if self.ascii { ascii } else { unicode }
    }

    /// Draws the shaft as far as the middle of the last cell, with no head.
    pub fn draw_whole_shaft(&self, buffer: &mut Buffer) {
        self.draw_shaft(self.course().length(), buffer);
    }

    /// Draws the shaft as far as the edge of the last cell, with no head.
    pub fn draw_shaft_to_edge(&self, buffer: &mut Buffer) {
        self.draw_shaft(self.distance_to_edge(), buffer);
    }

    /// Draws the arrow with a head of pixels at the edge of the last small board, where it hides none
    /// of that board's cells.
    pub fn draw_with_head_at_edge(&self, buffer: &mut Buffer) {
        let tip_distance = self.distance_to_edge() + TIP_BEYOND_EDGE;
        self.draw_to_tip(tip_distance, self.small_head_length(), buffer);
    }

    /// Returns the character in which the arrow crosses the edge of the last cell or small board.
    pub fn crossing_of_edge(&self) -> Position {
        self.course().point_at(self.distance_to_edge()).character()
    }

    /// Returns whether the arrow's head is made of pixels. Otherwise it is one character.
    pub const fn has_pixel_head(&self) -> bool {
        self.to.height >= MIN_HEIGHT_FOR_PIXEL_HEAD && !self.ascii
    }

    /// Draws the arrow with a head of pixels in the middle of the last cell.
    pub fn draw_with_head(&self, buffer: &mut Buffer) {
        let head_length = self.small_head_length() + 1.0;
        let tip_distance = self.course().length() + head_length / 2.0;
        self.draw_to_tip(tip_distance, head_length, buffer);
    }

    /// Draws the arrow with a smaller head that stops before the middle of the last cell, which leaves
    /// room there for other heads.
    pub fn draw_with_head_before_middle(&self, buffer: &mut Buffer) {
        let tip_distance = self.course().length() - 1.0;
        self.draw_to_tip(tip_distance, self.small_head_length(), buffer);
    }

    fn small_head_length(&self) -> f32 {
        f32::from(self.to.height.div_ceil(2))
    }

    /// Draws the shaft and a head, whose tip is `tip_distance` columns from the arrow's start.
    fn draw_to_tip(&self, tip_distance: f32, head_length: f32, buffer: &mut Buffer) {
        self.draw_shaft(tip_distance - head_length / 2.0, buffer);

        // The head is a right-angled triangle. Its edges are clean only if they follow the pixels, so
        // its tip is moved to the nearest pixel's corner, and it points exactly along its heading.
        let mut tip = self.course().point_at(tip_distance);
        tip.x = tip.x.round();
        if !self.is_horizontal() {
            tip.y = (2.0 * tip.y).round() / 2.0;
        }
        let backwards = self.exactly_backwards_from(tip);
        self.fill(buffer, |point| {
            let offset = backwards.offset_of(self.squared(point));
            offset.along <= head_length && offset.aside <= offset.along + EDGE_TOLERANCE
        });
    }

    /// Draws an arrow that is stopped by a bar at the edge of the last cell.
    pub fn draw_with_bar(&self, buffer: &mut Buffer) {
        // The bar is moved off the boundary between two pixels, so that it is one pixel thick.
        let bar_distance = self.distance_to_edge() + 2.0 * EDGE_TOLERANCE;
        if self.is_diagonal() {
            self.draw_bar_around_corner(buffer);
        } else {
            self.draw_straight_bar(bar_distance, buffer);
        }
        self.draw_shaft(bar_distance, buffer);
    }

    /// Draws a bar across the arrow, `distance` columns from its start.
    fn draw_straight_bar(&self, distance: f32, buffer: &mut Buffer) {
        let reach = BAR_REACH_PER_ROW * f32::from(self.to.height);
        let backwards = self.exactly_backwards_from(self.course().point_at(distance));
        self.fill(buffer, |point| {
            let offset = backwards.offset_of(point);
            offset.along.abs() <= BAR_HALF_WIDTH && offset.aside <= reach
        });
    }

    /// Draws a bar along both lines that meet at the corner where a diagonal arrow enters the last cell.
    /// A slanting bar would be a staircase of loose pixels, and would run into the cells' numbers.
    fn draw_bar_around_corner(&self, buffer: &mut Buffer) {
        let comes_from_left = self.from.x < self.to.x;
        let comes_from_above = self.from.y < self.to.y;
        let corner_x = if comes_from_left { self.to.left() - 1 } else { self.to.right() };
        let corner_y = if comes_from_above { self.to.top() - 1 } else { self.to.bottom() };
        let corner = Point::centre_of_character(Position::new(corner_x, corner_y));

        let middle = Point::centre_of(self.to);
        let reach = f32::from(self.to.height) + BAR_HALF_WIDTH;
        self.fill(buffer, |point| {
            // Both distances count from the corner towards the middle of the cell.
            let across = (point.x - corner.x) * (middle.x - corner.x).signum();
            let down = (point.y - corner.y) * (middle.y - corner.y).signum() * COLUMNS_PER_ROW;
            let is_near_corner =
                (-BAR_HALF_WIDTH..=reach).contains(&across) && (0.0..=reach).contains(&down);
            let is_on_a_line = across <= BAR_HALF_WIDTH || down <= BAR_HALF_WIDTH;
            is_near_corner && is_on_a_line
        });
    }

    /// For a diagonal arrow, moves a point to the middle of its column. Two pixels side by side then
    /// make a square, and squares keep a head symmetrical.
    fn squared(&self, point: Point) -> Point {
        if self.is_diagonal() { Point { x: point.x.floor() + 0.5, ..point } } else { point }
    }

    /// Returns how many columns it is from the arrow's start to the edge of the last cell.
    fn distance_to_edge(&self) -> f32 {
        let length = self.course().length();
        let step = length / self.steps as f32;
        length - step / 2.0
    }

    /// Draws the first `length` columns of the shaft.
    fn draw_shaft(&self, length: f32, buffer: &mut Buffer) {
        let has_room_for_pixels =
            self.is_large() || (self.is_diagonal() && self.has_gaps_between_rows);
        if has_room_for_pixels && !self.ascii {
            self.draw_shaft_in_pixels(length, buffer);
        } else {
            self.draw_shaft_in_line_characters(length, buffer);
        }
    }

    fn draw_shaft_in_pixels(&self, length: f32, buffer: &mut Buffer) {
        let course = self.course();
        self.fill(buffer, |point| {
            let offset = course.offset_of(point);
            let is_on_shaft =
                (0.0..=length).contains(&offset.along) && offset.aside <= SHAFT_HALF_WIDTH;
            is_on_shaft && !self.is_near_a_mark(point, CLEARANCE_AROUND_LETTER)
        });
    }

    fn draw_shaft_in_line_characters(&self, length: f32, buffer: &mut Buffer) {
        let course = self.course();
        // Without gaps between the rows, the marks would hide all of a shaft that is not horizontal.
        // It then passes on both sides of each mark.
        let passes_on_both_sides = !self.has_gaps_between_rows && !self.is_horizontal();
        // A diagonal moves on by two columns or more in each row, so single characters would not join.
        let reach = if passes_on_both_sides || self.is_diagonal() { 1 } else { 0 };

        for point in self.one_point_per_character() {
            let along = course.offset_of(point).along;
            let is_on_shaft = (-EDGE_TOLERANCE..=length + EDGE_TOLERANCE).contains(&along);
            if !is_on_shaft || self.is_near_a_mark(point, 0.0) {
                continue;
            }
            let Position { x, y } = point.character();
            for x in x - reach..=x + reach {
                self.paint(Position::new(x, y), self.line_character(), buffer);
            }
        }
    }

    /// Returns where the arrow's course crosses each column if it is horizontal, or else each row.
    fn one_point_per_character(&self) -> Vec<Point> {
        let Segment { start, end } = self.course();
        let area = self.from.union(self.to);

        let mut points = Vec::new();
        if self.is_horizontal() {
            for column in area.columns() {
                points.push(Point { x: Point::centre_of(column).x, y: start.y });
            }
            return points;
        }
        for row in area.rows() {
            let y = Point::centre_of(row).y;
            let x = start.x + (y - start.y) * (end.x - start.x) / (end.y - start.y);
            points.push(Point { x, y });
        }
        points
    }

    fn line_character(&self) -> char {
        let (unicode, ascii) = match self.heading() {
            Heading::Left | Heading::Right => ('━', '='),
            Heading::Up | Heading::Down => ('┃', '|'),
            Heading::UpRight | Heading::DownLeft => ('╱', '/'),
            Heading::UpLeft | Heading::DownRight => ('╲', '\\'),
        };
        if self.ascii { ascii } else { unicode }
    }

    /// Returns whether a point is inside one of the marks, or within `clearance` columns of its middle.
    /// The shaft keeps out of the marks, because an O with lines in it would look like an X.
    fn is_near_a_mark(&self, point: Point, clearance: f32) -> bool {
        self.marks.iter().any(|&mark| {
            let radius = self.radius_to_keep_out_of(mark).max(clearance);
            point.distance_to(Piece::centre_in(mark.area)) < radius
        })
    }

    /// Returns how many columns from the middle of a mark the shaft stops.
    fn radius_to_keep_out_of(&self, mark: MarkOnArrow) -> f32 {
        if !mark.is_imagined {
            return Piece::radius_in(mark.area);
        }

        let small_area = Piece::imagined_area(mark.area);
        let radius = Piece::radius_in(small_area);
        if self.is_diagonal() && !Piece::is_letter_in(small_area) {
            let distance_to_corner = SQRT_2 * radius;
            distance_to_corner + GAP_AROUND_IMAGINED_MARK
        } else {
            radius
        }
    }

    /// Returns the line from the middle of the first mark to the middle of the last cell.
    fn course(&self) -> Segment {
        let mut start = Piece::centre_in(self.from);
        let mut end = Piece::centre_in(self.to);
        if self.is_horizontal() && self.is_large() {
            // The middle of a cell lies between two rows of pixels, and the shaft takes only one.
            start.y = start.y.floor() + LOWER_PIXEL_MIDDLE;
            if self.from.height.is_multiple_of(2) {
                start.y -= 0.5;
            }
            end.y = start.y;
        }
        Segment { start, end }
    }

    /// Returns a line from `start` against the arrow's heading, with a diagonal at exactly 45 degrees.
    fn exactly_backwards_from(&self, start: Point) -> Segment {
        let step = |from: u16, to: u16| f32::from(from.cmp(&to) as i8);
        let end = Point {
            x: start.x + COLUMNS_PER_ROW * step(self.from.x, self.to.x),
            y: start.y + step(self.from.y, self.to.y),
        };
        Segment { start, end }
    }

    fn heading(&self) -> Heading {
        match (self.to.y.cmp(&self.from.y), self.to.x.cmp(&self.from.x)) {
            (Ordering::Less, Ordering::Less) => Heading::UpLeft,
            (Ordering::Less, Ordering::Equal) => Heading::Up,
            (Ordering::Less, Ordering::Greater) => Heading::UpRight,
            (Ordering::Equal, Ordering::Less) => Heading::Left,
            (Ordering::Equal, _) => Heading::Right,
            (Ordering::Greater, Ordering::Less) => Heading::DownLeft,
            (Ordering::Greater, Ordering::Equal) => Heading::Down,
            (Ordering::Greater, Ordering::Greater) => Heading::DownRight,
        }
    }

    /// Fills a shape in the arrow's colour. In ASCII it is made of whole characters.
    fn fill(&self, buffer: &mut Buffer, covers: impl Fn(Point) -> bool) {
        for position in self.from.union(self.to).positions() {
            if self.ascii {
                if covers(Point::centre_of_character(position)) {
                    self.paint(position, '#', buffer);
                }
            } else if let Some(character) = quadrant_character(position, &covers) {
                self.paint(position, character, buffer);
            }
        }
    }

    /// Writes one character of the arrow over a blank, a line or a frame. Pixels are added to any
    /// pixels that are there, and anything else is left as it is.
    fn paint(&self, position: Position, character: char, buffer: &mut Buffer) {
        let old = character_at(position, buffer);
        // Without gaps between the rows there is no room for a frame, so a line is another arrow's shaft.
        let is_line_or_frame = self.has_gaps_between_rows && is_line_character(old);
        let is_background = old == ' ' || is_line_or_frame;
        let new = if is_background { Some(character) } else { merged_quadrants(old, character) };
        if let Some(new) = new {
            buffer[position].set_char(new).set_style(theme::overriding(self.style));
        }
    }
}
