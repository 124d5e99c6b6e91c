//! A board drawn in plain text, with each cell's index label beside what it holds.

use std::io::{self, Write};

use crate::game::{Cell, Position};

/// A free cell shows its `note`.
pub fn write(
    out: &mut impl Write,
    position: &Position,
    note: impl Fn(Cell) -> String,
) -> io::Result<()> {
    let rules = position.rules();
    let content = |cell| position.mark_at(cell).map_or_else(|| note(cell), |mark| mark.to_string());
    let contents: Vec<_> = rules.cells().iter().map(content).collect();
    let label_width = (rules.cell_count() - 1).to_string().len();
    let width = contents.iter().map(String::len).max().unwrap_or(0).max(1);
    let rule = format!("+{}", "-".repeat(label_width + width + 3)).repeat(rules.width());
    for row in rules.rows() {
        writeln!(out, "{rule}+")?;
        for cell in row {
            write!(out, "| {cell:label_width$} {:^width$} ", contents[cell.index()])?;
        }
        writeln!(out, "|")?;
    }
    writeln!(out, "{rule}+")
}
