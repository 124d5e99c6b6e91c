//! The board's geometry: how large its cells are, and where each one lies in the window.
//!
//! Two terms are used throughout:
//!
//! - A *block* is what the board's lines enclose. It is one cell or, in ultimate, one small board.
//! - A *pitch* is the distance from the start of one cell or block to the start of the next. It
//!   includes the line or the gap between them.

use ratatui::layout::{Margin, Position, Rect, Size};

use crate::game::{Cell, Labels, Rules};
use crate::tui::input::{Action, Hotspots};

/// The columns and the rows that a line or a gap takes between two cells.
const SEPARATOR: u16 = 1;
/// The columns at the left that hold the rows' numbers, on a board with coordinates.
const ROW_NUMBERS_WIDTH: u16 = 3;
/// The rows at the bottom that hold the columns' letters, on a board with coordinates.
const COLUMN_LETTERS_HEIGHT: u16 = 1;
/// The blank columns that a small board of ultimate has inside its lines, on each side.
const SMALL_BOARD_PADDING: u16 = 1;

/// From this height of pitch upwards, cells are as near to square as characters allow.
const MIN_SQUARE_PITCH_HEIGHT: u16 = 4;
/// From this width of pitch upwards, a cell has room for more than its mark.
const MIN_WIDE_PITCH_WIDTH: u16 = 5;

/// The pitches that are used when square cells do not fit.
struct SmallPitches {
    medium: Size,
    small: Size,
    /// The pitch of the smallest grid, which has one row of text for each row of cells.
    smallest: Size,
}

/// The small pitches for a board whose cells need room for their numbers.
const NUMBERED_PITCHES: SmallPitches =
    SmallPitches { medium: Size::new(6, 3), small: Size::new(7, 2), smallest: Size::new(4, 1) };
/// The small pitches for a wider board, whose cells hold no numbers.
const UNNUMBERED_PITCHES: SmallPitches =
    SmallPitches { medium: Size::new(7, 3), small: Size::new(4, 2), smallest: Size::new(2, 1) };

/// The size and the place of a board on the screen. All its cells have the same size.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub rules: Rules,
    cell_pitch: Size,
    /// Whether a line runs around the board. Only the smallest grid of a game other than ultimate can
    /// be without one.
    has_border: bool,
    /// The top left corner of the whole board, its coordinates included.
    pub origin: Position,
}

impl Grid {
    /// Returns the grid with the largest cells that fits in `room`, or `None` if no grid does.
    pub fn largest(rules: Rules, room: Size) -> Option<Self> {
        let max_pitch_height = room.height / rules.height() as u16;
        let square_pitches = (MIN_SQUARE_PITCH_HEIGHT..=max_pitch_height).rev().map(square_pitch);
        let SmallPitches { medium, small, smallest } = small_pitches(rules);

        for pitch in square_pitches.chain([medium, small, smallest]) {
            let grid = Self::with_border(rules, pitch);
            if grid.fits_in(room) && grid.has_level_labels() {
                return Some(grid);
            }
        }

        let last_resort = Self::smallest(rules);
        if last_resort.fits_in(room) { Some(last_resort) } else { None }
    }

    /// Returns the grid that has one row of text for each row of cells, and no lines except those
    /// around ultimate's small boards.
    pub fn smallest(rules: Rules) -> Self {
        let grid = Self::with_border(rules, small_pitches(rules).smallest);
        Self { has_border: rules.is_ultimate(), ..grid }
    }

    const fn with_border(rules: Rules, cell_pitch: Size) -> Self {
        Self { rules, cell_pitch, has_border: true, origin: Position::ORIGIN }
    }

    fn fits_in(&self, room: Size) -> bool {
        let size = self.size();
        size.width <= room.width && size.height <= room.height
    }

    /// Returns whether the rows' numbers, if there are any, can be level with the middle of the marks.
    /// A cell with an even number of rows has no middle row to write one in.
    fn has_level_labels(&self) -> bool {
        let has_middle_row = !self.cell_height().is_multiple_of(2);
        has_middle_row || !self.has_coordinates()
    }

    pub(super) const fn has_border(&self) -> bool {
        self.has_border
    }

    /// Returns whether the board's edges carry the columns' letters and the rows' numbers.
    pub(super) fn has_coordinates(&self) -> bool {
        matches!(self.rules.screen_labels(), Labels::LetterAndRow(_))
    }

    /// Returns whether each cell shows its number in its top left corner.
    pub(super) fn has_numbers_in_corners(&self) -> bool {
        self.has_lines_between_cells() && !self.has_coordinates()
    }

    /// Returns whether the board has any lines inside its border. Only the smallest grid of a game
    /// other than ultimate has none.
    pub(super) const fn has_lines_between_blocks(&self) -> bool {
        self.rules.is_ultimate() || self.has_lines_between_cells()
    }

    /// Returns whether every cell has lines around it. In ultimate only the small boards have.
    pub(super) const fn has_lines_between_cells(&self) -> bool {
        !self.rules.is_ultimate() && self.cell_pitch.height > 1
    }

    /// Returns whether a line or a blank row lies between two rows of cells.
    pub(super) const fn has_gaps_between_rows(&self) -> bool {
        self.cell_pitch.height > 1
    }

    /// Returns whether a cell has room for more than its mark.
    pub(super) const fn has_wide_cells(&self) -> bool {
        self.cell_pitch.width >= MIN_WIDE_PITCH_WIDTH
    }

    /// Returns the size of the whole board, its coordinates included.
    pub fn size(&self) -> Size {
        let mut size = self.area_of_lines().as_size();
        if self.has_coordinates() {
            size.width += ROW_NUMBERS_WIDTH;
            size.height += COLUMN_LETTERS_HEIGHT;
        }
        size
    }

    /// Returns the area of the whole board, its coordinates included.
    pub(super) fn area(&self) -> Rect {
        Rect::from((self.origin, self.size()))
    }

    /// Returns the area that the board's lines span: all the cells, and the border around them.
    pub(super) fn area_of_lines(&self) -> Rect {
        let margin = self.margin_for_border();
        self.area_of_blocks().outer(Margin::new(margin, margin))
    }

    /// Returns the area of all the blocks, with the lines or gaps that each has around it.
    fn area_of_blocks(&self) -> Rect {
        let pitch = self.block_pitch();
        let blocks_across = (self.rules.width() / self.rules.block_size()) as u16;
        let blocks_down = (self.rules.height() / self.rules.block_size()) as u16;
        let left_margin = if self.has_coordinates() { ROW_NUMBERS_WIDTH } else { 0 };

        // Each pitch covers a block and the line before it, so the last line is added.
        let width = pitch.width * blocks_across + SEPARATOR;
        let height = pitch.height * blocks_down + self.horizontal_line_height();
        let margin = self.margin_for_border();
        Rect::new(self.origin.x + left_margin + margin, self.origin.y + margin, width, height)
    }

    /// Returns the columns and the rows that the border adds on each side. It adds none where it is made
    /// of the blocks' own lines.
    const fn margin_for_border(&self) -> u16 {
        if self.has_border && !self.has_lines_between_blocks() { SEPARATOR } else { 0 }
    }

    /// Returns the distance from one block to the next.
    pub(super) fn block_pitch(&self) -> Size {
        if !self.rules.is_ultimate() {
            return self.cell_pitch;
        }
        let cells_per_side = self.rules.block_size() as u16;
        let width = cells_per_side * self.cell_pitch.width + 2 * SMALL_BOARD_PADDING;
        let mut height = cells_per_side * self.cell_pitch.height;

        // The line below a small board lies in the gap after its last row, if rows have gaps.
        if !self.has_gaps_between_rows() {
            height += SEPARATOR;
        }
        Size::new(width, height)
    }

    /// Returns the area inside the lines of the block that holds a cell.
    pub(super) fn block_area(&self, cell: Cell) -> Rect {
        let (column, row) = self.rules.column_and_row_from_top(cell);
        let block_column = (column / self.rules.block_size()) as u16;
        let block_row = (row / self.rules.block_size()) as u16;

        let blocks = self.area_of_blocks();
        let pitch = self.block_pitch();
        let line_height = self.horizontal_line_height();
        let x = blocks.x + SEPARATOR + pitch.width * block_column;
        let y = blocks.y + line_height + pitch.height * block_row;
        Rect::new(x, y, pitch.width - SEPARATOR, pitch.height - line_height)
    }

    /// Returns the area of a cell, without the lines or gaps around it.
    pub fn cell_area(&self, cell: Cell) -> Rect {
        let (column, row) = self.rules.column_and_row_from_top(cell);
        let column_in_block = (column % self.rules.block_size()) as u16;
        let row_in_block = (row % self.rules.block_size()) as u16;

        let block = self.block_area(cell);
        let padding = if self.rules.is_ultimate() { SMALL_BOARD_PADDING } else { 0 };
        let x = block.x + padding + self.cell_pitch.width * column_in_block;
        let y = block.y + self.cell_pitch.height * row_in_block;
        Rect::new(x, y, self.cell_pitch.width - SEPARATOR, self.cell_height())
    }

    const fn cell_height(&self) -> u16 {
        if self.has_gaps_between_rows() { self.cell_pitch.height - SEPARATOR } else { 1 }
    }

    /// Returns the part of a cell that its number leaves free for notes.
    pub(super) fn area_for_notes(&self, cell: Cell) -> Rect {
        let area = self.cell_area(cell);
        if !self.has_numbers_in_corners() {
            return area;
        }

        if area.height > 1 {
            // The notes go below the number.
            Rect { y: area.y + 1, height: area.height - 1, ..area }
        } else {
            // The notes go after the number and a space.
            let used_width = cell.to_string().len() as u16 + 1;
            Rect { x: area.x + used_width, width: area.width - used_width, ..area }
        }
    }

    /// Lets a click on each cell place a mark there.
    pub fn add_hotspots(&self, hotspots: &mut Hotspots) {
        for cell in self.rules.cells() {
            let mut area = self.cell_area(cell);
            // Where only a gap parts two cells, a click on it counts for the cell to its left.
            if !self.has_lines_between_cells() {
                area.width += SEPARATOR;
            }
            hotspots.add(area, Action::Place(cell));
        }
    }

    /// Returns the rows that a horizontal line takes, which is none on a board without lines.
    const fn horizontal_line_height(&self) -> u16 {
        if self.has_lines_between_blocks() { SEPARATOR } else { 0 }
    }
}

/// Returns the pitch of this height whose cells look square.
const fn square_pitch(height: u16) -> Size {
    // A character is about twice as tall as it is wide.
    Size::new(2 * height + 1, height)
}

fn small_pitches(rules: Rules) -> SmallPitches {
    if rules.labels() == Labels::Numbers { NUMBERED_PITCHES } else { UNNUMBERED_PITCHES }
}
