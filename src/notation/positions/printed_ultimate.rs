//! Reads a board of ultimate that is printed over nine lines, and respells it in our notation.
//!
//! OpenSpiel, a library of games, adds two lines after the board. They give the side to move and
//! the small board to play in, as in `Current player: 1` and `Forced board: 4`.
//!
//! These words are used here:
//!
//! - *Our notation* for a position is one line with the top row first, as in `..o/.x./...`.
//! - A *free move* of ultimate may be made in any small board that is neither won nor full.
//! - A *bar* is a `|` between the cells of a drawn board, and a *divider* is a line such as
//!   `---+---` between its rows.

use super::grid;
use super::splitter::PositionText;

/// OpenSpiel's line for the side to move begins with these words, here in lower case.
const CURRENT_PLAYER_LABEL: &str = "current player:";

/// OpenSpiel's line for the small board to play in begins with these words, here in lower case.
const FORCED_BOARD_LABEL: &str = "forced board:";

/// A printed board may have these letters of its columns on a line below it.
const COLUMN_LETTERS: &str = "abcdefghi";

/// Each of these characters stands for one cell.
const CELL_CHARS: &str = "xXoO._-·";

/// The board has this many rows, and each row has this many cells.
const SIDE: usize = 9;

/// Returns whether a text has the line in which OpenSpiel names the small board to play in. That
/// line shows that the text is a board of ultimate, though such a board can be read without it.
pub fn has_forced_board_line(text: &str) -> bool {
    text.to_lowercase().contains(FORCED_BOARD_LABEL)
}

/// Respells a text that holds one printed board and nothing else. It returns `None` for any other.
pub fn to_our_notation(text: &str) -> Option<String> {
    let mut board = PrintedBoard::default();
    for line in text.lines() {
        // The number of the line is not needed here.
        if !line.trim().is_empty() && !board.try_add_line(0, line) {
            return None;
        }
    }
    Some(board.finish()?.text)
}

/// Gathers the lines of one printed board of ultimate as they arrive.
#[derive(Default)]
pub struct PrintedBoard {
    first_line_number: u64,
    /// Each row is nine characters, one for each cell.
    rows: Vec<String>,
    /// This is what follows the rows in our notation: `@4` for a small board to play in, or an
    /// empty string for a free move. It is `None` until a line has said which.
    target_suffix: Option<String>,
}

impl PrintedBoard {
    /// Takes in a line if it begins a board or belongs to the board that is begun, and returns
    /// whether it did.
    pub fn try_add_line(&mut self, line_number: u64, line: &str) -> bool {
        if let Some(row) = parse_row(line) {
            return self.try_add_row(line_number, row);
        }
        if self.rows.is_empty() {
            return false;
        }

        let line = line.trim().to_lowercase();
        if let Some(forced_board) = line.strip_prefix(FORCED_BOARD_LABEL) {
            self.target_suffix = Some(suffix_for_forced_board(forced_board));
            return true;
        }
        if line.starts_with('@') {
            self.target_suffix = Some(line);
            return true;
        }
        is_decoration(&line)
    }

    fn try_add_row(&mut self, line_number: u64, row: String) -> bool {
        if self.rows.len() == SIDE {
            return false;
        }
        if self.rows.is_empty() {
            self.first_line_number = line_number;
        }
        self.rows.push(row);
        true
    }

    /// Returns whether no further line can belong to this board. Nine rows are not enough for that,
    /// because the small board to play in may still follow, even after empty lines.
    pub const fn is_complete(&self) -> bool {
        self.target_suffix.is_some()
    }

    /// Returns the board in our notation, if one was begun, and makes ready for the next board.
    pub fn finish(&mut self) -> Option<PositionText> {
        let board = std::mem::take(self);
        if board.rows.is_empty() {
            return None;
        }

        let mut position = board.rows.join("/");
        if let Some(suffix) = &board.target_suffix {
            position.push_str(suffix);
        }
        Some(PositionText { first_line_number: board.first_line_number, text: position })
    }
}

/// Returns the nine cells of a line that is one row of the board. The row may have its number
/// before it, and spaces and bars between its cells.
fn parse_row(line: &str) -> Option<String> {
    let without_row_number = line.trim().trim_start_matches(|c: char| c.is_ascii_digit());
    let cells = without_row_number.replace(|c: char| c.is_whitespace() || grid::is_bar(c), "");

    let is_row = cells.chars().count() == SIDE && cells.chars().all(|c| CELL_CHARS.contains(c));
    if is_row { Some(cells) } else { None }
}

/// Converts what OpenSpiel prints after `Forced board:` into our suffix, such as `@4`. Anything but
/// the number of a board means a free move, which has no suffix.
fn suffix_for_forced_board(forced_board: &str) -> String {
    let Ok(number @ 0..9) = forced_board.trim().parse::<usize>() else {
        return String::new();
    };

    // OpenSpiel counts the boards from the top left, and we count them from the bottom left.
    let row_from_bottom = 2 - number / 3;
    let column = number % 3;
    format!("@{}", row_from_bottom * 3 + column)
}

/// Returns whether a line, given in lower case, is part of a printed board but adds nothing to it.
fn is_decoration(line: &str) -> bool {
    grid::looks_like_divider(line)
        || line.starts_with(CURRENT_PLAYER_LABEL)
        || line.replace(' ', "") == COLUMN_LETTERS
}
