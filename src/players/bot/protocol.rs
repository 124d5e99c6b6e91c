//! What both ends of the Gomocup protocol spell alike. A cell is `X,Y`, from 0 at the top left.

use crate::game::{Cell, Rules};

/// The bit of `INFO rule` for exactly five in a row. We play none of the others.
pub const EXACTLY_FIVE: u64 = 1;

pub fn point(rules: Rules, cell: Cell) -> String {
    let (column, row) = rules.place_from_top(cell);
    format!("{column},{row}")
}

/// Exactly `N` numbers, with commas between them.
pub fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let numbers = text.split(',').map(|field| field.trim().parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// A line's first word in capitals, and the rest.
pub fn command(line: &str) -> (String, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word.to_uppercase(), rest.trim())
}
