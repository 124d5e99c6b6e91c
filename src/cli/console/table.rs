//! This module writes a table, either lined up for a person or as CSV for a spreadsheet.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// Writes rows of equal length with their columns lined up. The first `left_aligned_columns` columns,
/// which hold words, are set to the left. The others hold numbers, and are set to the right.
pub fn write_aligned(
    out: &mut impl Write,
    rows: &[Vec<String>],
    left_aligned_columns: usize,
) -> io::Result<()> {
    let widths = column_widths(rows);

    for row in rows {
        let mut padded_texts = Vec::new();
        for (column, text) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - text.width());
            if column < left_aligned_columns {
                padded_texts.push(format!("{text}{padding}"));
            } else {
                padded_texts.push(format!("{padding}{text}"));
            }
        }
        let line = padded_texts.join("  ");
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// Returns the width on a terminal of the widest text in each column.
fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let Some(first_row) = rows.first() else {
        return Vec::new();
    };

    let mut widths = vec![0; first_row.len()];
    for row in rows {
        for (column, text) in row.iter().enumerate() {
            widths[column] = widths[column].max(text.width());
        }
    }
    widths
}

/// Writes a heading and the rows as CSV.
///
/// `columns` lists fields of the rows' JSON, with commas between them, so the two formats cannot
/// disagree. The column `a.b` is the field `b` within the field `a`, and its heading is `a_b`.
pub fn write_csv(
    out: &mut impl Write,
    columns: &str,
    rows: impl IntoIterator<Item = impl Serialize>,
) -> io::Result<()> {
    write_csv_heading(out, columns)?;
    write_csv_rows(out, columns, rows)
}

/// Writes only the heading of a CSV table. See [`write_csv`] for the meaning of `columns`.
pub fn write_csv_heading(out: &mut impl Write, columns: &str) -> io::Result<()> {
    writeln!(out, "{}", columns.replace('.', "_"))
}

/// Writes only the rows of a CSV table. See [`write_csv`] for the meaning of `columns`.
pub fn write_csv_rows(
    out: &mut impl Write,
    columns: &str,
    rows: impl IntoIterator<Item = impl Serialize>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        let json = serde_json::to_value(row)?;
        let fields = columns.split(',').map(|column| csv_field(&json, column));
        writer.write_record(fields)?;
    }

    let bytes = writer.into_inner().map_err(io::Error::other)?;
    out.write_all(&bytes)
}

/// Returns the text that a row has in one column. It is empty if the row lacks that field.
fn csv_field(row: &Value, column: &str) -> String {
    let mut value = row;
    for field_name in column.split('.') {
        value = &value[field_name];
    }

    match value {
        Value::Null => String::new(),
        Value::String(text) => escape_formulas(text),
        Value::Array(items) => items.iter().join(" "),
        other => other.to_string(),
    }
}

/// Makes the text printable, and puts a quote before whatever a spreadsheet could take for a formula.
/// Some spreadsheets split their cells at semicolons, so a formula can also begin after one of those.
fn escape_formulas(text: &str) -> String {
    let mut escaped_parts = Vec::new();
    for part in printable(text).split(';') {
        if looks_like_formula(part) {
            escaped_parts.push(format!("'{part}"));
        } else {
            escaped_parts.push(part.to_string());
        }
    }
    escaped_parts.join(";")
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@'])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn text_stays_text_in_csv() {
        let row = json!({"name": "=1+1;@a,\"b\"\n", "exact": {"draws": -0.5}, "moves": [4, 0]});

        let mut out = Vec::new();
        write_csv(&mut out, "name,exact.draws,moves,gone", [row]).unwrap();

        let expected = "name,exact_draws,moves,gone\n\"'=1+1;'@a,\"\"b\"\"\\n\",-0.5,4 0,\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
