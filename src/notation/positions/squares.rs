//! A board as it was written, before it is known to be a position.

use crate::game::{Mark, Rules, RulesError, Unreachable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("stray character {0:?}: write x, o or . for each cell, and / between rows")]
    Stray(char),
    #[error("the rows are ragged: row 1 has {first} cells and row {row} has {length}")]
    Ragged { first: usize, row: usize, length: usize },
    #[error("{0} cells in one row: put / between the rows, or give the nine cells of 3x3")]
    OneRow(usize),
    #[error(
        "the numbers are ambiguous, since each could be X, O or a free cell: write marks as letters, as in [\"X\", \"O\", null, ...] or xo./.../..."
    )]
    Numbers,
    #[error(
        "these rows are ambiguous: put an empty line between boards, or write one tall board on one line, as in xo./.../.../.../.../..."
    )]
    Stacked,
    #[error("the brackets or quotes of the list do not match")]
    Brackets,
    #[error("only in ultimate does @ name a board to play in")]
    Target,
    #[error("this is a printed board of ultimate")]
    PrintedUltimate,
    #[error(
        "this is not a position of ultimate as we write it: the nine rows of the whole board, top row first, and then @ and the board to play in, counted from 0 at the bottom left. After e5 it is ........./........./........./........./....x..../........./........./........./.........@4"
    )]
    NotUltimate,
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Unreachable(#[from] Unreachable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Taken(Mark),
    Free,
    /// A free cell, if every such number turns out to be its cell's index.
    Number(i64),
}

pub type Rows = Vec<Vec<Square>>;

impl Square {
    pub fn of_char(c: char) -> Result<Self, NotationError> {
        match c {
            'x' | 'X' => Ok(Self::Taken(Mark::X)),
            'o' | 'O' => Ok(Self::Taken(Mark::O)),
            '.' | '_' | '-' | ' ' | '·' => Ok(Self::Free),
            '0'..='9' => Ok(Self::Number(c as i64 - '0' as i64)),
            _ => Err(NotationError::Stray(c)),
        }
    }

    /// One cell between separators.
    pub fn of_word(word: &str) -> Result<Self, NotationError> {
        let word = word.trim();
        if let Ok(number) = word.parse() {
            return Ok(Self::Number(number));
        }
        let mut chars = word.chars();
        match (chars.next(), chars.next()) {
            (None, _) => Ok(Self::Free),
            (Some(only), None) => Self::of_char(only),
            _ if ["null", "none", "nil"].contains(&&*word.to_lowercase()) => Ok(Self::Free),
            (Some(first), Some(second)) => {
                Self::of_char(first).and(Err(NotationError::Stray(second)))
            }
        }
    }
}

/// A character for each cell, with spaces as padding.
pub fn unspaced(row: &str) -> Result<Vec<Square>, NotationError> {
    row.chars().filter(|c| !c.is_whitespace()).map(Square::of_char).collect()
}

/// A character for each cell, with spaces as free cells.
pub fn spaced(row: &str) -> Result<Vec<Square>, NotationError> {
    row.chars().map(Square::of_char).collect()
}

/// Rows of one length. Nine cells in one row are 3x3.
pub fn rectangle(rows: Rows) -> Result<Rows, NotationError> {
    let first = rows.first().map_or(0, Vec::len);
    match (rows.len(), rows.iter().position(|row| row.len() != first)) {
        (1, _) if first == 9 => Ok(rows[0].chunks(3).map(<[_]>::to_vec).collect()),
        (0 | 1, _) => Err(NotationError::OneRow(first)),
        (_, Some(index)) => {
            Err(NotationError::Ragged { first, row: index + 1, length: rows[index].len() })
        }
        (_, None) => Ok(rows),
    }
}

pub fn is_board(rows: &Rows) -> bool {
    rectangle(rows.clone()).is_ok_and(|rows| rows.len().min(rows[0].len()) >= *Rules::SIDES.start())
}

/// Numbers must all be indices: from 0 or from 1, and from the top row or from the bottom.
pub fn check_numbers(rows: &Rows, rules: Rules) -> Result<(), NotationError> {
    let follows = |(from, is_from_top): (usize, bool)| {
        let squares = rules.rows().flatten().enumerate().zip(rows.iter().flatten());
        squares.into_iter().all(|((place, cell), &square)| {
            let index = from + if is_from_top { place } else { cell.index() };
            !matches!(square, Square::Number(number) if number != index as i64)
        })
    };
    let schemes = [(0, true), (1, true), (0, false), (1, false)];
    schemes.into_iter().any(follows).then_some(()).ok_or(NotationError::Numbers)
}
