//! Reads a board that is written as a list, flat or nested, as JSON, Python and NumPy print them.
//!
//! A *square* is what was written for one cell: a mark, a free cell or a number.

use super::NotationError;
use super::squares::{self, Rows, Square};

const OPENING_BRACKETS: [char; 2] = ['[', '('];
const CLOSING_BRACKETS: [char; 2] = [']', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// Returns whether a text begins as a list does.
pub fn is_list(text: &str) -> bool {
    text.starts_with(OPENING_BRACKETS)
}

/// Returns whether a text has a closing bracket for each of its opening ones.
pub fn is_closed(text: &str) -> bool {
    text.matches(CLOSING_BRACKETS).count() >= text.matches(OPENING_BRACKETS).count()
}

/// Reads the rows of a board from a list of rows, or from one flat list.
pub fn parse_rows(text: &str) -> Result<Rows, NotationError> {
    let lists = innermost_lists(text)?;
    if let [only_list] = lists.as_slice() {
        return parse_flat_list(only_list);
    }
    lists.iter().map(|items| squares::row_from_words(items)).collect()
}

/// Reads a list that has no lists inside it. Its items are either whole rows, as in
/// `["XO.", ".X.", ".O."]`, or the cells of a square board.
fn parse_flat_list(items: &[&str]) -> Result<Rows, NotationError> {
    // A row has at least three cells. A word such as `null` is as long, but is one cell.
    let is_whole_row = |item: &str| item.len() >= 3 && Square::from_word(item).is_err();
    if items.iter().any(|item| is_whole_row(item)) {
        return squares::rows_with_spaces_free(items);
    }

    match side_of_square_board(items.len()) {
        Some(side) => items.chunks(side).map(squares::row_from_words).collect(),
        None => Ok(vec![squares::row_from_words(items)?]),
    }
}

/// Returns the side of the square board that has this many cells, if there is one of 3x3 or larger.
pub fn side_of_square_board(cell_count: usize) -> Option<usize> {
    let side = cell_count.isqrt();
    if side >= 3 && side * side == cell_count { Some(side) } else { None }
}

/// Returns how many cells a text has, if it is a single list of cells.
pub fn cell_count_of_flat_list(text: &str) -> Option<usize> {
    let lists = innermost_lists(text).ok()?;
    let [items] = lists.as_slice() else {
        return None;
    };
    let row = squares::row_from_words(items).ok()?;
    Some(row.len())
}

/// Returns the items of each list that directly holds any, with their quotes removed. The commas
/// between items are optional, because NumPy prints none.
fn innermost_lists(text: &str) -> Result<Vec<Vec<&str>>, NotationError> {
    let mut finished_lists = Vec::new();
    let mut items = Vec::new();
    let mut open_brackets = 0;

    let mut rest = text.trim_start_matches(is_item_separator);
    while !rest.is_empty() {
        if let Some(after_bracket) = rest.strip_prefix(OPENING_BRACKETS) {
            open_brackets += 1;
            rest = after_bracket;
        } else if let Some(after_bracket) = rest.strip_prefix(CLOSING_BRACKETS) {
            if open_brackets == 0 {
                return Err(NotationError::UnmatchedBrackets);
            }
            open_brackets -= 1;
            if !items.is_empty() {
                finished_lists.push(std::mem::take(&mut items));
            }
            rest = after_bracket;
        } else {
            let (item, after_item) = split_off_item(rest)?;
            items.push(item);
            rest = after_item;
        }
        rest = rest.trim_start_matches(is_item_separator);
    }

    if open_brackets > 0 || !items.is_empty() {
        return Err(NotationError::UnmatchedBrackets);
    }
    Ok(finished_lists)
}

/// Splits a text that begins with an item into that item, without its quotes, and what follows it.
fn split_off_item(text: &str) -> Result<(&str, &str), NotationError> {
    for quote in QUOTES {
        if let Some(after_opening_quote) = text.strip_prefix(quote) {
            return after_opening_quote.split_once(quote).ok_or(NotationError::UnmatchedBrackets);
        }
    }

    let ends_item = |c| is_item_separator(c) || CLOSING_BRACKETS.contains(&c);
    let length = text.find(ends_item).unwrap_or(text.len());
    Ok(text.split_at(length))
}

fn is_item_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}
