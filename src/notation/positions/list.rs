//! A board as a list, flat or nested, as JSON and Python write them.

use super::squares::{self, NotationError, Rows, Square};

const OPENERS: [char; 2] = ['[', '('];
const CLOSERS: [char; 2] = [']', ')'];
const QUOTES: [char; 2] = ['"', '\''];

pub fn is_list(text: &str) -> bool {
    text.starts_with(OPENERS)
}

pub fn is_closed(text: &str) -> bool {
    text.matches(OPENERS).count() <= text.matches(CLOSERS).count()
}

pub fn rows(text: &str) -> Result<Rows, NotationError> {
    let lists = innermost_lists(text)?;
    let cells = |words: &[&str]| words.iter().copied().map(Square::of_word).collect();
    match &lists[..] {
        [flat] if flat.iter().any(|word| word.len() >= 3 && Square::of_word(word).is_err()) => {
            flat.iter().copied().map(squares::spaced).collect()
        }
        [flat] if flat.len() > 9 && flat.len().isqrt().pow(2) == flat.len() => {
            flat.chunks(flat.len().isqrt()).map(cells).collect()
        }
        _ => lists.iter().map(|words| cells(words)).collect(),
    }
}

/// The items of each list that holds any, without their quotes. Commas are optional, as in NumPy.
pub fn innermost_lists(text: &str) -> Result<Vec<Vec<&str>>, NotationError> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let (mut lists, mut items, mut depth) = (Vec::new(), Vec::new(), 0_usize);
    let mut rest = text.trim_start_matches(is_gap);
    while let Some(first) = rest.chars().next() {
        let length = if OPENERS.contains(&first) {
            depth += 1;
            1
        } else if CLOSERS.contains(&first) {
            depth = depth.checked_sub(1).ok_or(NotationError::Brackets)?;
            lists.extend((!items.is_empty()).then(|| std::mem::take(&mut items)));
            1
        } else if QUOTES.contains(&first) {
            let (item, _) = rest[1..].split_once(first).ok_or(NotationError::Brackets)?;
            items.push(item);
            item.len() + 2
        } else {
            let length = rest.find(|c| is_gap(c) || CLOSERS.contains(&c)).unwrap_or(rest.len());
            items.push(&rest[..length]);
            length
        };
        rest = rest[length..].trim_start_matches(is_gap);
    }
    if depth == 0 && items.is_empty() { Ok(lists) } else { Err(NotationError::Brackets) }
}
