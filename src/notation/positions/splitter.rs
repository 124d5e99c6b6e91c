//! Telling where one position ends and the next begins, in text that comes a line at a time.

use super::printed_ultimate::Printed;
use super::{grid, list, squares};

/// More than any board takes, even as a list with a line for each cell.
const LONGEST: usize = 16 * 1024;

/// A position's text, and the number of its first line.
pub type Piece = (u64, String);

#[derive(Default)]
pub struct Splitter {
    /// The lines of a board that may have more to come.
    pending: Option<Piece>,
    /// How many empty lines came last, and how many stand between the pending board's rows.
    empty_lines: usize,
    spacing: Option<usize>,
    /// In ultimate, where a line of nine cells is a row and not a whole board of 3x3.
    printed: Option<Printed>,
}

impl Splitter {
    pub fn new(is_ultimate: bool) -> Self {
        Self { printed: is_ultimate.then(Printed::default), ..Self::default() }
    }

    /// The positions that this line completes. A line that is a whole position does so at once.
    pub fn push(&mut self, number: u64, line: &str) -> Vec<Piece> {
        // A border above a printed board is no position.
        let is_free = self.pending.as_ref().is_none_or(|(_, text)| grid::is_like_a_rule(text));
        let Some(printed) = self.printed.as_mut().filter(|_| is_free) else {
            return self.push_other(number, line);
        };
        if printed.takes(number, line) {
            self.pending = None;
            return Vec::from_iter(printed.is_whole().then(|| printed.finish()).flatten());
        }
        match printed.finish() {
            Some(piece) => [vec![piece], self.push(number, line)].concat(),
            None => self.push_other(number, line),
        }
    }

    fn push_other(&mut self, number: u64, line: &str) -> Vec<Piece> {
        let pending = self.pending.as_ref().map_or("", |(_, text)| text.trim());
        let in_list = list::is_list(pending) && !list::is_closed(pending);
        if line.trim().is_empty() {
            self.empty_lines += 1;
            let ends = !in_list && self.spacing.is_some_and(|spacing| self.empty_lines > spacing);
            return Vec::from_iter(ends.then(|| self.finish()).flatten());
        }
        // Nine dashes wait: they are an empty board only if no row with bars is next to them.
        let is_rule = grid::is_like_a_rule(line) && !line.contains("-/-");
        let stands_alone = !in_list && !is_rule && is_whole(line);
        let follows_whole = is_whole(pending) && !pending.contains('\n') && !grid::has_bars(line);
        let mut pieces =
            Vec::from_iter((stands_alone || follows_whole).then(|| self.finish()).flatten());
        if self.pending.is_some() {
            self.spacing.get_or_insert(self.empty_lines);
        }
        self.empty_lines = 0;
        let (_, text) = self.pending.get_or_insert((number, String::new()));
        text.extend([line, "\n"]);
        let closes_list = in_list && list::is_closed(text);
        if stands_alone || closes_list || text.len() > LONGEST {
            pieces.extend(self.finish());
        }
        pieces
    }

    /// The board that is pending, now that nothing more belongs to it.
    pub fn finish(&mut self) -> Option<Piece> {
        let printed = self.printed.as_mut().and_then(Printed::finish);
        std::mem::replace(self, Self::new(self.printed.is_some())).pending.or(printed)
    }
}

/// Whether a line stands alone, as a whole position or a malformed one, and is not one row of a grid.
fn is_whole(line: &str) -> bool {
    let trimmed = line.trim();
    if list::is_list(trimmed) {
        let is_row = |items: &Vec<&str>| {
            (items.len() < 9 || items.len().isqrt().pow(2) != items.len())
                && items.iter().all(|item| squares::Square::of_word(item).is_ok())
        };
        return list::is_closed(trimmed)
            && !matches!(list::innermost_lists(trimmed).as_deref(), Ok([only]) if is_row(only));
    }
    if grid::has_bars(line) {
        return false;
    }
    if line.contains([',', ';']) {
        let fields = || line.split([',', ';']);
        return fields().count() == 9 || fields().any(|field| field.trim().len() > 2);
    }
    squares::unspaced(line).map_or(true, |row| row.len() == 9 || is_spaced_3x3(line))
}

/// Nine cells with spaces for the free ones, and not a row of five with spaces between.
fn is_spaced_3x3(line: &str) -> bool {
    line.len() == 9
        && line.contains("  ")
        && line.chars().skip(1).step_by(2).any(|c| c != ' ')
        && line.split_whitespace().count() > 1
}
