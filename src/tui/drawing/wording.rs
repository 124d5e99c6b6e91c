//! Spelling words and numbers for the screen, where there is often little room.

use unicode_width::UnicodeWidthStr;

use crate::engine::Value;

/// The smallest count that [`short_count`] shortens.
const MIN_SHORTENED_COUNT: u64 = 100_000;
/// The suffixes for a thousand, a million, and each further power of a thousand.
const THOUSANDS_SUFFIXES: [char; 6] = ['k', 'M', 'G', 'T', 'P', 'E'];

/// Returns the first of the spellings that fits in `width` columns, or the last if none fits.
pub fn first_that_fits<const N: usize>(spellings: [String; N], width: u16) -> String {
    let mut last_tried = String::new();
    for spelling in spellings {
        if spelling.width() <= usize::from(width) {
            return spelling;
        }
        last_tried = spelling;
    }
    last_tried
}

/// Returns the text cut, or filled with spaces, to exactly `width` columns. It counts columns and
/// not characters, because a name can have characters that take two columns.
pub fn cut_or_padded(text: &str, width: usize) -> String {
    let mut text = text.to_owned();
    while text.width() > width {
        text.pop();
    }
    let padding = " ".repeat(width - text.width());
    text + &padding
}

/// Returns a clause as a sentence, with a capital letter and a full stop.
pub fn as_sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let capital = match letters.next() {
        Some(first) => first.to_uppercase().to_string(),
        None => String::new(),
    };
    let rest = letters.as_str();
    format!("{capital}{rest}.")
}

/// Returns a count in about five characters or fewer, such as `99999`, `250k` or `12.5M`.
pub fn short_count(count: u64) -> String {
    if count < MIN_SHORTENED_COUNT {
        return count.to_string();
    }
    let power_of_thousand = count.ilog(1000);
    let scaled = count as f64 / 1000_f64.powi(power_of_thousand as i32);
    let suffix = THOUSANDS_SUFFIXES[power_of_thousand as usize - 1];
    let decimals = if scaled < 100.0 { 1 } else { 0 };
    format!("{scaled:.decimals$}{suffix}")
}

/// Returns a value in words, such as `draw` or `win in 2`. The number counts only the mover's own
/// moves, as a person does.
pub fn value_in_words(value: Value) -> String {
    let word = value.data_name();
    match value.own_move_count() {
        Some(moves) => format!("{word} in {moves}"),
        None => word.to_owned(),
    }
}
