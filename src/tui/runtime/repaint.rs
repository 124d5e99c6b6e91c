//! Repainting the rows that hold text of uncertain width.
//!
//! ratatui writes only the cells that have changed, and trusts its own measure of each one. Terminals
//! measure scripts such as Devanagari and Thai differently, and then a partial write leaves stray marks
//! and shifts the rest of the row. So a row that holds such text, or held it in the last frame, is
//! cleared and written whole whenever it changes.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell, CellWidth};

/// A cell after its column and its row, as ratatui's backend takes it.
type PlacedCell<'a> = (u16, u16, &'a Cell);

/// The rows of the last frame that held text of uncertain width, by their distance from the top.
#[derive(Default)]
pub struct UncertainRows {
    rows: BTreeMap<u16, Vec<Cell>>,
}

/// A row that must be written whole.
pub struct RowToRepaint {
    y: u16,
    cells: Vec<Cell>,
}

impl UncertainRows {
    /// Notes a new frame, and returns those of its rows that must be written whole.
    pub fn update(&mut self, frame: &Buffer) -> Vec<RowToRepaint> {
        let last_rows = std::mem::take(&mut self.rows);
        let mut to_repaint = Vec::new();
        for row in frame.area.rows() {
            let start = frame.index_of(0, row.y);
            let cells = &frame.content[start..start + usize::from(row.width)];

            let is_uncertain = cells.iter().any(has_uncertain_width);
            let needs_repaint = match last_rows.get(&row.y) {
                Some(last_cells) => last_cells != cells,
                None => is_uncertain,
            };
            if needs_repaint {
                to_repaint.push(RowToRepaint { y: row.y, cells: cells.to_vec() });
            }
            if is_uncertain {
                self.rows.insert(row.y, cells.to_vec());
            }
        }
        to_repaint
    }
}

impl RowToRepaint {
    /// Clears the row and writes it again. After each run of uncertain text the cursor is put where
    /// the next cell belongs, so the rest of the row stays in its columns.
    pub fn write(&self, backend: &mut CrosstermBackend<impl Write>) -> io::Result<()> {
        queue!(backend, MoveTo(0, self.y), Clear(ClearType::CurrentLine))?;

        let visible_cells = self.visible_cells();
        let is_same_run = |(_, _, left): &PlacedCell, (_, _, right): &PlacedCell| {
            has_uncertain_width(left) == has_uncertain_width(right)
        };
        for run in visible_cells.chunk_by(is_same_run) {
            backend.draw(run.iter().copied())?;
        }
        Ok(())
    }

    /// Returns the cells with their places, except for those that a wide cell covers.
    fn visible_cells(&self) -> Vec<PlacedCell<'_>> {
        let mut visible = Vec::new();
        let mut x = 0;
        while let Some(cell) = self.cells.get(x) {
            visible.push((x as u16, self.y, cell));
            x += usize::from(cell.cell_width().max(1));
        }
        visible
    }
}

fn has_uncertain_width(cell: &Cell) -> bool {
    let symbol = cell.symbol();
    !symbol.is_ascii() && !symbol.chars().all(is_one_column_everywhere)
}

/// Returns whether terminals agree that a character takes one column. That is so for Latin letters, and
/// for the punctuation, arrows, lines, blocks and dots that the game is drawn with.
const fn is_one_column_everywhere(character: char) -> bool {
    matches!(
        character,
        ' '..='\u{2ff}' | '‹' | '›' | '←'..='↓' | '─'..='●' | '✓' | '\u{2800}'..='\u{28ff}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_repainted_when_it_changes_and_holds_or_held_uncertain_text() {
        let mut uncertain_rows = UncertainRows::default();
        let mut repainted_rows = |lines: [&str; 2]| -> Vec<u16> {
            let rows = uncertain_rows.update(&Buffer::with_lines(lines));
            rows.iter().map(|row| row.y).collect()
        };

        assert_eq!(repainted_rows(["│ Zoë ▸ 1 │", "Bo"]), [0; 0]);
        assert_eq!(repainted_rows(["│ Zoë ▸ 2 │", "प्रिया 1"]), [1]);
        assert_eq!(repainted_rows(["│ Zoë ▸ 3 │", "प्रिया 1"]), [0; 0]);
        assert_eq!(repainted_rows(["│ Zoë ▸ 3 │", "प्रिया 2"]), [1]);
        assert_eq!(repainted_rows(["│ Zoë ▸ 3 │", "Bo"]), [1]);
        assert_eq!(repainted_rows(["│ Zoë ▸ 3 │", "Cy"]), [0; 0]);
    }
}
