//! A board drawn in plain text, with index labels if it is small and with names if not.

use std::io::{self, Write};

use crate::game::{Cell, Labels, Position, Rules};

/// A free cell shows its `note`.
pub fn write(
    out: &mut impl Write,
    position: &Position,
    note: impl Fn(Cell) -> String,
) -> io::Result<()> {
    let rules = position.rules();
    let content = |cell| position.mark_at(cell).map_or_else(|| note(cell), |mark| mark.to_string());
    let contents = Vec::from_iter(rules.cells().iter().map(content));
    let width = contents.iter().map(String::len).max().unwrap_or(0).max(1);
    match Labels::in_print(rules) {
        Labels::Numbers => write_ruled(out, rules, &contents, width),
        Labels::Names(_) => write_dots(out, rules, &contents, width + 1),
    }
}

fn write_ruled(
    out: &mut impl Write,
    rules: Rules,
    contents: &[String],
    width: usize,
) -> io::Result<()> {
    let label_width = (rules.cell_count() - 1).to_string().len();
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

fn write_dots(
    out: &mut impl Write,
    rules: Rules,
    contents: &[String],
    width: usize,
) -> io::Result<()> {
    for (row, cells) in (1..=rules.height()).rev().zip(rules.rows()) {
        let texts =
            cells.map(|cell| Some(&*contents[cell.index()]).filter(|text| !text.is_empty()));
        writeln!(
            out,
            "{row:2}{}",
            String::from_iter(texts.map(|text| format!("{:>width$}", text.unwrap_or("."))))
        )?;
    }
    let letters =
        (0..rules.width()).map(|column| format!("{:>width$}", Rules::column_letter(column)));
    writeln!(out, "  {}", String::from_iter(letters))
}
