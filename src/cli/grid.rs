//! A board drawn in plain text, with its index labels.

use std::io::{self, Write};

use crate::game::{Cell, Position};

/// A free cell shows its `note`.
pub fn write(
    out: &mut impl Write,
    position: &Position,
    note: impl Fn(Cell) -> String,
) -> io::Result<()> {
    let rules = position.rules();
    let contents = Vec::from_iter(rules.cells().iter().map(|cell| content(position, cell, &note)));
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

/// Fits 19x19 into 80 columns: a cell's number is its row's label plus its column's.
pub fn write_compact(
    out: &mut impl Write,
    position: &Position,
    note: impl Fn(Cell) -> String,
) -> io::Result<()> {
    let rules = position.rules();
    let columns = (0..rules.width()).map(|column| format!("{column:>+4}"));
    writeln!(out, "    {}", String::from_iter(columns))?;
    for (row, cells) in (0..rules.height()).rev().zip(rules.rows()) {
        let contents = cells.map(|cell| format!("{:>4}", content(position, cell, &note)));
        writeln!(out, "{:3}|{}", rules.cell_at(0, row), String::from_iter(contents).trim_end())?;
    }
    Ok(())
}

fn content(position: &Position, cell: Cell, note: impl Fn(Cell) -> String) -> String {
    position.mark_at(cell).map_or_else(|| note(cell), |mark| mark.to_string())
}
