//! A board drawn over several lines, with or without bars between its cells and rules between
//! its rows.

use super::squares::{self, NotationError, Rows, Square};

const BARS: [char; 4] = ['|', '│', '┃', '║'];

pub fn has_bars(line: &str) -> bool {
    line.contains(BARS)
}

/// Whether a line has nothing but what rules are drawn with. It may yet be a row of free cells.
pub fn is_like_a_rule(line: &str) -> bool {
    line.chars().all(|c| {
        matches!(c, '-' | '+' | '=' | '|' | '/' | '\\' | '\u{2500}'..='\u{257f}')
            || c.is_whitespace()
    })
}

pub fn rows(text: &str) -> Result<Rows, NotationError> {
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    let rows =
        if lines.iter().any(|line| has_bars(line)) { barred(&lines)? } else { bare(&lines)? };
    let width = rows.first().map_or(0, Vec::len);
    if rows.len() >= 2 * width && rows.len().is_multiple_of(width) && squares::is_board(&rows) {
        return Err(NotationError::Stacked);
    }
    Ok(rows)
}

fn fields(line: &str) -> Vec<&str> {
    line.split(BARS).map(str::trim).collect()
}

fn barred(lines: &[&str]) -> Result<Rows, NotationError> {
    // `-|-|-` is a rule only where something else stands for a free cell.
    let dashes_are_cells = lines.iter().any(|line| !is_like_a_rule(line) && line.contains('-'))
        || lines
            .iter()
            .all(|line| !has_bars(line) || !fields(line.trim().trim_matches(BARS)).contains(&""))
            && lines.len() <= fields(lines[0]).len();
    let is_rule = |line: &str| {
        let is_drawn = |field: &&str| !field.is_empty() && (*field != "-" || !dashes_are_cells);
        is_like_a_rule(line)
            && (!has_bars(line) || fields(line).iter().any(is_drawn))
            && !line.contains("- -")
    };
    let mut rows =
        Vec::from_iter(lines.iter().filter(|line| !is_rule(line)).map(|line| fields(line)));
    let has_blank_ends =
        |row: &Vec<&str>| row.len() >= 3 && row[0].is_empty() && row[row.len() - 1].is_empty();
    if rows.iter().all(has_blank_ends) {
        if rows.iter().all(|row| row.len() == 3 && row[1].len() >= 3) {
            return bare(&Vec::from_iter(rows.iter().map(|row| row[1])));
        }
        // Either a border, or outer columns that happen to be free. A square board has no border.
        if rows.iter().all(|row| row.len() != rows.len() && row.len() >= 5) {
            rows = rows.iter().map(|row| row[1..row.len() - 1].to_vec()).collect();
        }
    }
    rows.into_iter().map(|row| row.into_iter().map(Square::of_word).collect()).collect()
}

fn bare(lines: &[&str]) -> Result<Rows, NotationError> {
    let row = |line: &str| match line {
        _ if line.contains([',', ';']) => line.split([',', ';']).map(Square::of_word).collect(),
        _ if line.split_whitespace().count() >= 3
            && line.contains(|c: char| c.is_ascii_digit()) =>
        {
            line.split_whitespace().map(Square::of_word).collect()
        }
        _ => squares::unspaced(line),
    };
    // Dashes are a row of free cells if they are as many as a row has.
    let first_row = lines.iter().find(|line| !is_like_a_rule(line));
    let width = first_row.and_then(|line| row(line).ok()).map(|row| row.len());
    let is_row = |line: &&&str| {
        !is_like_a_rule(line)
            || row(line).is_ok_and(|row| width.is_none_or(|width| row.len() == width))
    };
    let lines = Vec::from_iter(lines.iter().filter(is_row).copied());
    let padded = lines.iter().copied().map(row).collect::<Result<Rows, _>>()?;
    // Failing that, spaces are free cells, with or without a further space between cells.
    let has_gaps = lines.iter().all(|line| line.chars().skip(1).step_by(2).all(|c| c == ' '));
    let spaced = |line: &&str| {
        squares::spaced(&String::from_iter(line.chars().step_by(1 + usize::from(has_gaps))))
    };
    let spaced = lines.iter().map(spaced).collect::<Result<Rows, _>>().ok();
    let spaced = spaced.filter(|rows| squares::is_board(rows) && rows[0].len() == rows.len());
    Ok(if squares::is_board(&padded) { padded } else { spaced.unwrap_or(padded) })
}
