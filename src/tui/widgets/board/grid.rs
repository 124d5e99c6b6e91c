//! The board's geometry: the largest even, near-square cells that fit, and where each one lies.

use ratatui::layout::{Position, Rect, Size};

use crate::game::{Cell, Labels, Rules};
use crate::tui::input::{Action, Hotspots};

/// The columns that the rows' numbers take, where the edges carry coordinates.
const NUMBERS: u16 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub rules: Rules,
    /// From one cell to the next, the line between them included.
    pitch: Size,
    /// The top left of everything, coordinates included.
    pub origin: Position,
}

impl Grid {
    pub fn largest(rules: Rules, room: Size) -> Option<Self> {
        let tallest = room.height / rules.height() as u16;
        // A character is about twice as tall as it is wide.
        let roomy = (4..=tallest).rev().map(|rows| (2 * rows + 1, rows));
        let tight =
            if rules.labels() == Labels::Numbers { [(6, 3), (7, 2)] } else { [(7, 3), (4, 2)] };
        let grids = roomy.chain(tight).map(|pitch| Self::new(rules, pitch));
        let fits =
            |grid: &Self| grid.size().width <= room.width && grid.size().height <= room.height;
        grids.chain([Self::smallest(rules)]).find(fits)
    }

    /// A row of text for each row of cells, with no lines.
    pub fn smallest(rules: Rules) -> Self {
        Self::new(rules, (if rules.labels() == Labels::Numbers { 4 } else { 2 }, 1))
    }

    fn new(rules: Rules, pitch: (u16, u16)) -> Self {
        Self { rules, pitch: pitch.into(), origin: Position::ORIGIN }
    }

    /// Whether its edges carry letters and rows. Otherwise its cells hold their numbers.
    pub fn has_coordinates(&self) -> bool {
        matches!(self.rules.screen_labels(), Labels::Names(_))
    }

    /// Whether lines run between all its cells. In ultimate they run only between the small boards.
    pub const fn is_ruled(&self) -> bool {
        self.pitch.height > 1 && self.rules.block() == 1
    }

    /// Whether a cell has room for more than its mark.
    pub const fn is_roomy(&self) -> bool {
        self.pitch.width > 4
    }

    /// On a ruled grid the letters take the place of the bottom line.
    pub fn size(&self) -> Size {
        let (lines, edge) = (self.lines(), u16::from(self.has_coordinates()));
        Size::new(lines.width + NUMBERS * edge, lines.height + edge * u16::from(!self.is_ruled()))
    }

    /// The cells and the lines around them.
    pub fn lines(&self) -> Rect {
        let (pitch, blocks) =
            (self.block_pitch(), |cells: usize| (cells / self.rules.block()) as u16);
        let x = self.origin.x + NUMBERS * u16::from(self.has_coordinates());
        Rect::new(
            x,
            self.origin.y,
            pitch.width * blocks(self.rules.width()) + 1,
            pitch.height * blocks(self.rules.height()) + self.rule_height(),
        )
    }

    /// From one block to the next. A block is a cell, or in ultimate a small board.
    pub fn block_pitch(&self) -> Size {
        match self.rules.block() as u16 {
            1 => self.pitch,
            side => Size::new(
                side * self.pitch.width + 2,
                side * self.pitch.height + u16::from(self.pitch.height == 1),
            ),
        }
    }

    /// The inside of the block that holds a cell.
    pub fn block(&self, cell: Cell) -> Rect {
        let (lines, (column, row)) = (self.lines(), self.rules.place_from_top(cell));
        let (Size { width, height }, rule) = (self.block_pitch(), self.rule_height());
        let [column, row] = [column, row].map(|at| (at / self.rules.block()) as u16);
        Rect::new(
            lines.x + 1 + width * column,
            lines.y + rule + height * row,
            width - 1,
            height - rule,
        )
    }

    /// Inside its lines.
    pub fn cell(&self, cell: Cell) -> Rect {
        let (block, side, Size { width, height }) =
            (self.block(cell), self.rules.block(), self.pitch);
        let [column, row] =
            <[usize; 2]>::from(self.rules.place_from_top(cell)).map(|at| (at % side) as u16);
        let x = block.x + u16::from(side > 1) + width * column;
        Rect::new(x, block.y + height * row, width - 1, (height - 1).max(1))
    }

    /// The part of a cell that its label leaves.
    pub fn free_area(&self, cell: Cell) -> Rect {
        let area = self.cell(cell);
        let label = cell.to_string().len() as u16 + 1;
        match area.height {
            _ if self.has_coordinates() || !self.is_ruled() => area,
            1 => Rect { x: area.x + label, width: area.width - label, ..area },
            _ => Rect { y: area.y + 1, height: area.height - 1, ..area },
        }
    }

    /// Lets a click on each cell place a mark there.
    pub fn add_hotspots(&self, hotspots: &mut Hotspots) {
        for cell in self.rules.cells() {
            let mut area = self.cell(cell);
            area.width += u16::from(!self.is_ruled());
            hotspots.add(area, Action::Place(cell));
        }
    }

    /// 1 if lines run between its blocks.
    pub fn rule_height(&self) -> u16 {
        u16::from(self.block_pitch().height > 1)
    }
}
