//! A board of ultimate printed over nine lines. OpenSpiel adds the player and the board to play in.

use itertools::Itertools;

use super::grid;

const PLAYER: &str = "current player:";
const BOARD: &str = "forced board:";

/// Whether text has OpenSpiel's last line.
pub fn names_a_forced_board(text: &str) -> bool {
    text.to_lowercase().contains(BOARD)
}

/// Nine cells with no separators but spaces and bars, and perhaps the row's number before them.
fn row(line: &str) -> Option<String> {
    let cells = line.trim().trim_start_matches(|c: char| c.is_ascii_digit());
    let cells = cells.replace(|c: char| c.is_whitespace() || grid::has_bars(&c.to_string()), "");
    (cells.chars().count() == 9 && cells.chars().all(|c| "xXoO._-·".contains(c))).then_some(cells)
}

/// Gathers the lines of one printed board, and spells it as we do.
#[derive(Default)]
pub struct Printed {
    first_line: u64,
    rows: Vec<String>,
    /// `@` and the board to play in, once it is known.
    target: String,
}

impl Printed {
    /// Whether this line begins a board or belongs to the one that is begun.
    pub fn takes(&mut self, number: u64, line: &str) -> bool {
        let words = line.trim().to_lowercase();
        if let Some(row) = row(line).filter(|_| self.rows.len() < 9) {
            self.first_line = if self.rows.is_empty() { number } else { self.first_line };
            self.rows.push(row);
            return true;
        }
        match words.strip_prefix(BOARD).map(|board| board.trim().parse::<usize>()) {
            _ if self.rows.is_empty() => return false,
            // It counts the boards from the top.
            Some(Ok(board @ 0..9)) => self.target = format!("@{}", (2 - board / 3) * 3 + board % 3),
            Some(_) => self.target = " ".into(),
            None if words.starts_with('@') => self.target = words,
            None if row(line).is_some() => return false,
            None => {
                return grid::is_like_a_rule(line)
                    || words.starts_with(PLAYER)
                    || words.replace(' ', "") == "abcdefghi";
            }
        }
        true
    }

    /// Whether nothing more can belong to it. Empty lines may come before the board to play in.
    pub const fn is_whole(&self) -> bool {
        !self.target.is_empty()
    }

    /// The number of its first line, and the position.
    pub fn finish(&mut self) -> Option<(u64, String)> {
        let Self { first_line, rows, target, .. } = std::mem::take(self);
        (!rows.is_empty()).then(|| (first_line, rows.iter().join("/") + target.trim()))
    }
}
