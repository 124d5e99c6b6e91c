//! A board drawn in plain text, with index labels if it is small and with names if not.

use itertools::Itertools;

use crate::game::{Cell, Labels, Position, Rules};

pub fn plain(position: &Position) -> String {
    noted(position, |_| String::new())
}

/// A free cell shows its `note`.
pub fn noted(position: &Position, note: impl Fn(Cell) -> String) -> String {
    let rules = position.rules();
    let content = |cell| position.mark_at(cell).map_or_else(|| note(cell), |mark| mark.to_string());
    let contents = Vec::from_iter(rules.cells().iter().map(content));
    let width = contents.iter().map(String::len).max().unwrap_or(0).max(1);
    match rules.labels() {
        Labels::Numbers => ruled(rules, &contents, width),
        _ => dotted(rules, &contents, width + 1),
    }
}

fn ruled(rules: Rules, contents: &[String], width: usize) -> String {
    let digits = (rules.cell_count() - 1).to_string().len();
    let rule = format!("+{}", "-".repeat(digits + width + 3)).repeat(rules.width()) + "+\n";
    let text = |cell: Cell| format!("| {cell:digits$} {:^width$} ", contents[cell.index()]);
    rules.rows().map(|row| format!("{rule}{}|\n", row.map(text).join(""))).join("") + &rule
}

fn dotted(rules: Rules, contents: &[String], width: usize) -> String {
    // Blocks of cells that form a small board are set apart.
    let block = rules.block();
    let gap = |at: usize, gap: &'static str| {
        if block > 1 && at > 0 && at.is_multiple_of(block) { gap } else { "" }
    };
    let line = |texts: Vec<String>, between| {
        texts
            .iter()
            .enumerate()
            .map(|(column, text)| format!("{}{text:>width$}", gap(column, between)))
            .join("")
    };
    let text = |cell: Cell| {
        Some(contents[cell.index()].clone()).filter(|text| !text.is_empty()).unwrap_or(".".into())
    };
    let rule = format!("  {}\n", line(vec!["-".repeat(width); rules.width()], "-+"));
    let mut drawn = String::new();
    for (number, row) in (1..=rules.height()).rev().zip(rules.rows()) {
        drawn += &format!("{number:2}{}\n", line(row.map(text).collect(), " |"));
        drawn += if gap(number - 1, "-").is_empty() { "" } else { &rule };
    }
    let letters = (0..rules.width()).map(|column| Rules::column_letter(column).into());
    format!("{drawn}  {}\n", line(letters.collect(), "  "))
}
