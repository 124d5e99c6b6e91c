//! Rows and columns, lined up for a person or as CSV for a spreadsheet.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// The first `word_columns` are set to the left, and the numbers after them to the right.
pub fn write_aligned(
    out: &mut impl Write,
    rows: &[Vec<String>],
    word_columns: usize,
) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(width));
    for row in rows {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (text, &width))| {
            let gap = " ".repeat(width - text.width());
            if column < word_columns { format!("{text}{gap}") } else { gap + text }
        });
        writeln!(out, "{}", Vec::from_iter(cells).join("  ").trim_end())?;
    }
    Ok(())
}

/// The columns are fields of the rows' JSON, so the two formats cannot disagree. `a.b` is the field
/// `b` within `a`, and is headed `a_b`.
pub fn write_csv(
    out: &mut impl Write,
    columns: &str,
    rows: impl IntoIterator<Item = impl serde::Serialize>,
) -> io::Result<()> {
    writeln!(out, "{}", columns.replace('.', "_"))?;
    write_csv_rows(out, columns, rows)
}

/// The same without the heading.
pub fn write_csv_rows(
    out: &mut impl Write,
    columns: &str,
    rows: impl IntoIterator<Item = impl serde::Serialize>,
) -> io::Result<()> {
    let mut text = csv::Writer::from_writer(Vec::new());

    for row in rows {
        let row = serde_json::to_value(row)?;
        let cell = |column: &str| match column.split('.').fold(&row, |value, field| &value[field]) {
            serde_json::Value::Null => String::new(),
            serde_json::Value::String(text) => inert(text),
            serde_json::Value::Array(items) => items.iter().join(" "),
            other => other.to_string(),
        };
        text.write_record(columns.split(',').map(cell))?;
    }
    out.write_all(&text.into_inner().map_err(io::Error::other)?)
}

/// Puts a quote before whatever a spreadsheet could take for a formula, even one that splits its
/// cells at semicolons.
fn inert(text: &str) -> String {
    let quoted = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    Vec::from_iter(printable(text).split(';').map(quoted)).join(";")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn text_stays_text_in_csv() {
        let mut out = Vec::new();
        let row = json!({"name": "=1+1;@a,\"b\"\n", "exact": {"draws": -0.5}, "moves": [4, 0]});
        write_csv(&mut out, "name,exact.draws,moves,gone", [row]).unwrap();
        let expected = "name,exact_draws,moves,gone\n\"'=1+1;'@a,\"\"b\"\"\\n\",-0.5,4 0,\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
