//! The board's geometry: the largest even, near-square cells that fit, and where each one lies.

use ratatui::layout::{Position, Rect, Size};

use crate::game::{Cell, Labels, Rules};
use crate::tui::input::{Action, Hotspots};

/// The columns that the rows' numbers take, where the edges carry coordinates.
const NUMBERS: u16 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Density {
    /// Ruled cells that hold their index labels.
    Labelled,
    /// Ruled cells, with coordinates on the edges.
    Ruled,
    /// One character for each cell and one between them, with coordinates on the edges.
    Dots,
}

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub rules: Rules,
    pub density: Density,
    /// From one cell to the next, the line between them included.
    pitch: Size,
    /// The top left of everything, coordinates included.
    pub origin: Position,
}

impl Grid {
    pub fn largest(rules: Rules, room: Size) -> Option<Self> {
        let tallest = room.height / rules.height() as u16;
        // A character is about twice as tall as it is wide.
        let roomy = (4..=tallest).rev().map(|rows| (Density::Labelled, 2 * rows + 1, rows));
        let flat = (rules.cell_count() <= 16).then_some((Density::Labelled, 7, 2));
        let tight = [Some((Density::Labelled, 6, 3)), flat, Some((Density::Ruled, 4, 2))];
        let ruled = roomy.chain(tight.into_iter().flatten());
        let grids = ruled.map(|(density, width, height)| Self::new(rules, density, width, height));
        let fits =
            |grid: &Self| grid.size().width <= room.width && grid.size().height <= room.height;
        grids.chain([Self::smallest(rules)]).find(fits)
    }

    pub const fn smallest(rules: Rules) -> Self {
        Self::new(rules, Density::Dots, 2, 1)
    }

    const fn new(rules: Rules, density: Density, width: u16, height: u16) -> Self {
        Self { rules, density, pitch: Size::new(width, height), origin: Position::ORIGIN }
    }

    pub fn has_coordinates(&self) -> bool {
        self.density != Density::Labelled
    }

    pub fn size(&self) -> Size {
        let (lines, edge) = (self.lines(), u16::from(self.has_coordinates()));
        Size::new(lines.width + NUMBERS * edge, lines.height + edge)
    }

    /// The cells and the lines around them.
    pub fn lines(&self) -> Rect {
        Rect::new(
            self.origin.x + NUMBERS * u16::from(self.has_coordinates()),
            self.origin.y,
            self.pitch.width * self.rules.width() as u16 + 1,
            self.pitch.height * self.rules.height() as u16 + self.rule_height(),
        )
    }

    /// Inside its lines.
    pub fn cell(&self, cell: Cell) -> Rect {
        let (lines, (column, row)) = (self.lines(), self.rules.column_and_row(cell));
        let (Size { width, height }, rule) = (self.pitch, self.rule_height());
        let below_top = (self.rules.height() - 1 - row) as u16;
        let (x, y) = (lines.x + 1 + width * column as u16, lines.y + rule + height * below_top);
        Rect::new(x, y, width - 1, height - rule)
    }

    /// The part of a cell that its label leaves.
    pub fn free_area(&self, cell: Cell) -> Rect {
        let area = self.cell(cell);
        let label = cell.to_string().len() as u16 + 1;
        match (self.density, area.height) {
            (Density::Labelled, 1) => Rect { x: area.x + label, width: area.width - label, ..area },
            (Density::Labelled, 2) => Rect { y: area.y + 1, height: 1, ..area },
            (Density::Labelled, _) => Rect { y: area.y + 1, height: area.height - 1, ..area },
            _ => area,
        }
    }

    pub const fn pitch(&self) -> Size {
        self.pitch
    }

    pub fn labels(&self) -> Labels {
        if self.has_coordinates() { Labels::Names(self.rules) } else { Labels::Numbers }
    }

    /// Lets a click on each cell place a mark there.
    pub fn add_hotspots(&self, hotspots: &mut Hotspots) {
        for cell in self.rules.cells() {
            let mut area = self.cell(cell);
            area.width += u16::from(self.density == Density::Dots);
            hotspots.add(area, Action::Place(cell));
        }
    }

    fn rule_height(&self) -> u16 {
        u16::from(self.density != Density::Dots)
    }
}
