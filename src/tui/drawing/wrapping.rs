//! Wrapping text into rows of about equal length, which look better when they are centred.

use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

/// Wraps each line evenly. Its rows keep the style of the whole line, but not those of its spans.
pub fn wrap_lines(lines: &[Line], width: u16) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    for line in lines {
        for row in wrap_evenly(&line.to_string(), width) {
            rows.push(Line::styled(row, line.style));
        }
    }
    rows
}

/// Wraps text into as few rows as it needs. The rows have about equal length, and the last does not
/// hold one word alone if that can be avoided.
pub fn wrap_evenly(text: &str, width: u16) -> Vec<String> {
    let max_width = usize::from(width);
    let row_count = textwrap::wrap(text, max_width).len();

    // Two rows are best broken between two sentences.
    if row_count == 2
        && let Some(rows) = split_between_sentences(text, max_width)
    {
        return rows;
    }

    let even_width = narrowest_width(text, row_count, max_width);
    let mut rows: Vec<String> =
        textwrap::wrap(text, even_width).into_iter().map(String::from).collect();
    avoid_lone_last_word(&mut rows, max_width);
    rows
}

/// Splits text into two rows at the end of the sentence that makes them most even. Returns `None`
/// if there is only one sentence, or if a row would be wider than `max_width`.
fn split_between_sentences(text: &str, max_width: usize) -> Option<Vec<String>> {
    let mut splits = Vec::new();
    for (full_stop, separator) in text.match_indices(". ") {
        let first_row = &text[..=full_stop];
        let second_row = &text[full_stop + separator.len()..];
        splits.push([first_row, second_row]);
    }

    let most_even = splits.into_iter().min_by_key(width_of_wider_row)?;
    if width_of_wider_row(&most_even) > max_width {
        return None;
    }
    Some(most_even.map(String::from).into())
}

fn width_of_wider_row([first_row, second_row]: &[&str; 2]) -> usize {
    first_row.width().max(second_row.width())
}

/// Returns the narrowest width, up to `max_width`, at which the text takes only `row_count` rows.
fn narrowest_width(text: &str, row_count: usize, max_width: usize) -> usize {
    let longest_word = text.split(' ').map(str::len).max().unwrap_or(0);
    let average_row = text.len() / row_count;
    let min_width = longest_word.max(average_row);

    for width in min_width..max_width {
        if textwrap::wrap(text, width).len() <= row_count {
            return width;
        }
    }
    max_width
}

/// If the last row is a single word, moves the word before it down to join it, provided that the
/// two fit in a row.
fn avoid_lone_last_word(rows: &mut [String], max_width: usize) {
    let [.., row_above, last_row] = rows else {
        return;
    };
    if last_row.contains(' ') {
        return;
    }
    let Some((kept_words, moved_word)) = row_above.rsplit_once(' ') else {
        return;
    };

    let joined = format!("{moved_word} {last_row}");
    if joined.len() <= max_width {
        *row_above = kept_words.to_owned();
        *last_row = joined;
    }
}
