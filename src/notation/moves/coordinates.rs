//! Recognises moves that are written as coordinates, such as `7,8 9,6`, as some other programs do.
//!
//! Read as cell numbers they would make the wrong game, and they do not say where they count from.
//! So they are never played. The user is shown how to write them as names instead.

use itertools::Itertools;

use crate::game::{Labels, Rules};

/// Only this many pairs are read, which is more moves than any game has.
const MOST_PAIRS_READ: usize = 1000;

/// The advice respells this many moves, which is enough to show how a list is written.
const MOST_PAIRS_SHOWN: usize = 12;

/// Holds two numbers that were written as `x,y`.
#[derive(Clone, Copy)]
pub struct CoordinatePair {
    x: i64,
    y: i64,
}

impl CoordinatePair {
    const fn has_negative_number(self) -> bool {
        self.x < 0 || self.y < 0
    }
}

/// Returns the pairs of a text that holds nothing but pairs. One pair alone could be two cell
/// numbers, so it counts only if it has a negative number.
pub fn parse_pairs(text: &str) -> Option<Vec<CoordinatePair>> {
    let is_line_end_or_punctuation = |c| matches!(c, '\r' | '\n' | ';' | '(' | ')' | '[' | ']');
    if let Some(pairs) = parse_pairs_between(text, is_line_end_or_punctuation) {
        return Some(pairs);
    }
    parse_pairs_between(text, char::is_whitespace)
}

/// Does the work of [`parse_pairs`] for one choice of the characters that separate the pairs.
fn parse_pairs_between(text: &str, is_separator: fn(char) -> bool) -> Option<Vec<CoordinatePair>> {
    let groups = text
        .split(is_separator)
        .map(|group| group.trim_matches(|c: char| c == ',' || c.is_whitespace()))
        .filter(|group| !group.is_empty());

    let mut pairs = Vec::new();
    for group in groups.take(MOST_PAIRS_READ) {
        pairs.push(parse_pair(group)?);
    }

    let has_negative_number = pairs.iter().any(|pair| pair.has_negative_number());
    if pairs.len() >= 2 || has_negative_number { Some(pairs) } else { None }
}

fn parse_pair(text: &str) -> Option<CoordinatePair> {
    let (x, y) = text.split_once(',')?;
    let x = x.trim().parse().ok()?;
    let y = y.trim().parse().ok()?;
    Some(CoordinatePair { x, y })
}

/// Returns whether the numbers are small enough to be coordinates on this board, counted from 0 or
/// from 1. On 3x3 it returns false, so that legal cell numbers there are always taken as such.
pub fn could_be_on_board(rules: Rules, pairs: &[CoordinatePair]) -> bool {
    if rules.is_3x3() {
        return false;
    }
    let longer_side = rules.width().max(rules.height()) as i64;
    pairs.iter().all(|pair| pair.x <= longer_side && pair.y <= longer_side)
}

/// Returns the message that refuses these pairs. It shows how to write the first few of them under
/// each meaning that they could have.
pub fn advice(rules: Rules, pairs: &[CoordinatePair]) -> String {
    let shown = &pairs[..pairs.len().min(MOST_PAIRS_SHOWN)];
    let ellipsis = if shown.len() < pairs.len() { " ..." } else { "" };

    let top_left = CoordinatePair { x: 0, y: 0 };
    let centre = CoordinatePair { x: rules.width() as i64 / 2, y: rules.height() as i64 / 2 };

    let mut spellings = Vec::new();
    if let Some(names) = as_cell_names(rules, shown, top_left) {
        spellings.push(format!("{names}{ellipsis} for x,y from 0 at the top left"));
    }
    if let Some(names) = as_cell_names(rules, shown, centre) {
        spellings.push(format!("{names}{ellipsis} for offsets from the centre"));
    }
    if !shown.iter().any(|pair| pair.has_negative_number()) {
        let numbers = shown.iter().map(|pair| format!("{} {}", pair.x, pair.y)).join(" ");
        spellings.push(format!("{numbers}{ellipsis} for cell numbers"));
    }

    let refusal = "these look like coordinates, which programs count in different ways. Write each \
                   move as a name such as h8";
    if spellings.is_empty() {
        return refusal.to_owned();
    }
    format!("{refusal}. Here, write {}", spellings.join("; or "))
}

/// Writes the pairs as names such as `h8`, counting rightward and downward from `origin`. It
/// returns `None` if any of them falls off the board.
fn as_cell_names(rules: Rules, pairs: &[CoordinatePair], origin: CoordinatePair) -> Option<String> {
    let mut cells = Vec::new();
    for pair in pairs {
        let column = origin.x.saturating_add(pair.x);
        let row_from_top = origin.y.saturating_add(pair.y);
        cells.push(rules.cell_from_top(column, row_from_top)?);
    }
    Some(Labels::LetterAndRow(rules).list(cells, " ").to_lowercase())
}
