//! Fitting words into little room: shorter spellings, and wrapping.

use crate::engine::Value;

use itertools::Itertools;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

/// The first of the spellings that fits, or else the last.
pub fn fitting<const N: usize>(spellings: [String; N], width: u16) -> String {
    let fits = spellings.iter().position(|text| text.width() <= width.into());
    spellings.into_iter().nth(fits.unwrap_or(N - 1)).unwrap_or_default()
}

/// Cut or filled to so many columns. A name can have characters that take two.
pub fn padded(text: &str, width: usize) -> String {
    let mut text = text.to_owned();
    while text.width() > width {
        text.pop();
    }
    let gap = " ".repeat(width - text.width());
    text + &gap
}

/// In as few rows as it takes, of about equal length, so that the last never has one word alone.
pub fn wrap_evenly(text: &str, width: u16) -> Vec<String> {
    let wrap = |width: usize| textwrap::wrap(text, width);
    let (widest, longest_word) =
        (usize::from(width), text.split(' ').map(str::len).max().unwrap_or(0));
    let rows = wrap(widest).len();
    // Two rows are best broken between two sentences.
    let halves = text.match_indices(". ").map(|(at, _)| [&text[..=at], &text[at + 2..]]);
    let longer = |halves: &[&str; 2]| halves[0].width().max(halves[1].width());
    if let Some(halves) =
        halves.min_by_key(longer).filter(|halves| rows == 2 && longer(halves) <= widest)
    {
        return halves.map(String::from).into();
    }

    let narrowest =
        (longest_word.max(text.len() / rows)..widest).find(|&width| wrap(width).len() <= rows);
    let mut rows = wrap(narrowest.unwrap_or(widest)).into_iter().map(String::from).collect_vec();
    if let [.., above, last] = &mut rows[..]
        && !last.contains(' ')
        && let Some((kept, word)) = above.rsplit_once(' ')
        && word.len() + last.len() < widest
    {
        (*above, *last) = (kept.into(), format!("{word} {last}"));
    }
    rows
}

/// Each line has one style, which its rows keep.
pub fn wrap_lines(lines: &[Line], width: u16) -> Vec<Line<'static>> {
    let rows = |line: &Line| {
        let style = line.style;
        wrap_evenly(&line.to_string(), width).into_iter().map(move |row| Line::styled(row, style))
    };
    lines.iter().flat_map(rows).collect()
}

/// With a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// A count in five characters or so.
pub fn brief(count: u64) -> String {
    if count < 100_000 {
        return count.to_string();
    }
    let thousands = count.ilog10() / 3;
    let scaled = count as f64 / 1000_f64.powi(thousands as i32);
    let suffix = ['k', 'M', 'G', 'T', 'P', 'E'][thousands as usize - 1];
    format!("{scaled:.*}{suffix}", usize::from(scaled < 100.0))
}

/// `win in 2`, for two moves of one's own.
pub fn in_own_moves(value: Value) -> String {
    value.own_moves().map_or(value.word().into(), |moves| format!("{} in {moves}", value.word()))
}
