//! Defines one variant of the game: the size of the board, and what ends the game.
//!
//! These words are used here:
//!
//! - A *run* is an unbroken sequence of one side's marks, and a *line* is a run that is long enough
//!   to end the game.
//! - An *overline* is a run that is longer than a line needs to be.
//! - In *misère*, the side that completes a line loses.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::geometry::{CellStep, opposite};
use super::{Cell, Cells, DIRECTIONS, Mark, Outcome, RuleFields};

/// No variant has a line of fewer marks than this.
const SHORTEST_LINE: usize = 3;

/// Describes one variant of the game. A value of this type is always valid, because
/// [`Rules::new`] checks whatever comes from outside.
///
/// More of its methods are in `geometry.rs`, `names.rs` and `rule_fields.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "RuleFields", into = "RuleFields")]
pub struct Rules {
    width: u8,
    height: u8,
    /// A line needs this many marks in a row.
    line_length: u8,
    kind: GameKind,
}

/// The kind of game decides which moves are legal and how the game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameKind {
    /// Any free cell can be played, and the first line ends the game.
    InARow {
        /// If this is set, the side that completes a line loses.
        misere: bool,
        /// If this is set, a run that is longer than the line length is a line too.
        overline: bool,
    },
    /// Nine small boards form a large one. [`small_boards`](super::small_boards) has the rules.
    Ultimate {
        /// If this is set, a game that ends with no line of boards goes to the side that won more
        /// boards. Otherwise it is a draw.
        most_boards: bool,
    },
}

/// Says why a set of [`RuleFields`] does not describe a game that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("each side of the board must be 3 to 20 cells, not {width}x{height}")]
    BoardSize { width: usize, height: usize },
    #[error("a board needs both a width and a height")]
    HalfOfSize,
    #[error(
        "the line length cannot be {win}. It must be at least 3, and must fit the board's \
         longer side, which is {longer_side}"
    )]
    LineLength { win: usize, longer_side: usize },
    #[error("ultimate is played on 9x9, with three in a row and no other rules about lines")]
    ConflictsWithUltimate,
}

// Making rules.
impl Rules {
    /// The width and the height of a board must each be in this range.
    pub const SIDE_LENGTHS: RangeInclusive<usize> = 3..=20;

    /// These are the rules of ordinary tic-tac-toe: three in a row on 3x3.
    pub const CLASSIC: Self = Self::square(3, 3);

    /// These are the boards that are offered by name. The largest comes last.
    pub const PRESETS: [Self; 7] = [
        Self::CLASSIC,
        Self::ultimate(false),
        Self::square(4, 4),
        Self::square(5, 4),
        Self::square(15, 5),
        Self::square(19, 5),
        Self::square(20, 5),
    ];

    /// Returns the rules for a square board on which `win` or more marks in a row win.
    const fn square(side: u8, win: u8) -> Self {
        let kind = GameKind::InARow { misere: false, overline: true };
        Self { width: side, height: side, line_length: win, kind }
    }

    /// Returns the rules of ultimate. With `most_boards`, a game that ends with no line of boards
    /// goes to the side that won more boards.
    pub const fn ultimate(most_boards: bool) -> Self {
        Self { width: 9, height: 9, line_length: 3, kind: GameKind::Ultimate { most_boards } }
    }

    /// Checks the fields and makes rules of them. A field that is left out takes its usual value.
    pub fn new(fields: RuleFields) -> Result<Self, RulesError> {
        if fields.ultimate == Some(true) {
            Self::new_ultimate(fields)
        } else {
            Self::new_in_a_row(fields)
        }
    }

    /// Makes the rules of ultimate. Its size and its lines are fixed, so any field that is given
    /// must agree with them.
    fn new_ultimate(fields: RuleFields) -> Result<Self, RulesError> {
        let most_boards = fields.most_boards.unwrap_or(false);
        let rules = Self::ultimate(most_boards);

        let required = rules.every_field();
        let requested = fields.with_defaults(required);
        if requested != required {
            return Err(RulesError::ConflictsWithUltimate);
        }
        Ok(rules)
    }

    fn new_in_a_row(fields: RuleFields) -> Result<Self, RulesError> {
        let (width, height) = match (fields.width, fields.height) {
            (Some(width), Some(height)) => (width, height),
            (None, None) => (3, 3),
            (Some(_), None) | (None, Some(_)) => return Err(RulesError::HalfOfSize),
        };
        if !Self::SIDE_LENGTHS.contains(&width) || !Self::SIDE_LENGTHS.contains(&height) {
            return Err(RulesError::BoardSize { width, height });
        }

        let win = fields.win.unwrap_or(Self::default_line_length(width, height));
        let longer_side = width.max(height);
        if win < SHORTEST_LINE || win > longer_side {
            return Err(RulesError::LineLength { win, longer_side });
        }

        let kind = GameKind::InARow {
            misere: fields.misere.unwrap_or(false),
            overline: fields.overline.unwrap_or(true),
        };
        Ok(Self { width: width as u8, height: height as u8, line_length: win as u8, kind })
    }

    /// Returns the line length that a board of this size has when none is given.
    pub fn default_line_length(width: usize, height: usize) -> usize {
        let shorter_side = width.min(height);
        // The length grows with the board, because a short line on a large board is an easy win for
        // whoever starts. It stops at the five of gomoku.
        match shorter_side {
            3 => 3,
            4..=6 => 4,
            _ => 5,
        }
    }

    /// Returns the same rules with overlines counting or not counting as lines. The rules of
    /// ultimate are returned unchanged.
    pub const fn with_overline(self, overline: bool) -> Self {
        match self.kind {
            GameKind::InARow { misere, .. } => {
                Self { kind: GameKind::InARow { misere, overline }, ..self }
            }
            GameKind::Ultimate { .. } => self,
        }
    }
}

// The board and the kind of game.
impl Rules {
    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    pub const fn cell_count(self) -> usize {
        self.width() * self.height()
    }

    pub const fn kind(self) -> GameKind {
        self.kind
    }

    pub const fn is_ultimate(self) -> bool {
        matches!(self.kind, GameKind::Ultimate { .. })
    }

    /// Returns whether this is the variant of ultimate in which a game with no line of boards goes
    /// to the side that won more boards.
    pub const fn most_boards_wins(self) -> bool {
        matches!(self.kind, GameKind::Ultimate { most_boards: true })
    }

    pub const fn is_3x3(self) -> bool {
        self.width == 3 && self.height == 3
    }

    /// Returns whether the board has at most 12 cells. Every position of such a board can be visited in
    /// a few milliseconds. The limit is 12 because `expert` counts the orders in which the cells can be
    /// filled in 32 bits, which hold 12 factorial and not 13 factorial.
    pub const fn is_tiny(self) -> bool {
        self.cell_count() <= 12
    }

    /// Returns whether the board is played like five in a row: computers consider only the cells near
    /// the marks, and puzzles are wins and never draws. That is every board larger than 4x4, except four
    /// in a row on up to 5x5, where a line spans most of the board.
    pub fn is_roomy(self) -> bool {
        let is_larger_than_4x4 = self.cell_count() > 16;
        let fits_in_5x5 = self.width <= 5 && self.height <= 5;
        let line_spans_most_of_board = fits_in_5x5 && self.line_length == 4;
        is_larger_than_4x4 && !line_spans_most_of_board
    }

    /// Returns the side of the blocks in which cells are grouped when they are drawn. It is 3 in
    /// ultimate, where a block is a small board, and otherwise 1.
    pub const fn block_size(self) -> usize {
        if self.is_ultimate() { 3 } else { 1 }
    }
}

// Lines, and what they do to the game.
impl Rules {
    /// Returns the line length, which is how many marks in a row end the game.
    pub const fn line_length(self) -> usize {
        self.line_length as usize
    }

    /// Returns whether the side that completes a line loses.
    pub const fn is_misere(self) -> bool {
        matches!(self.kind, GameKind::InARow { misere: true, .. })
    }

    /// Returns whether a run that is longer than the line length counts as a line.
    pub const fn overline_counts(self) -> bool {
        match self.kind {
            GameKind::InARow { overline, .. } => overline,
            GameKind::Ultimate { .. } => true,
        }
    }

    /// Returns whether a run of this many marks ends the game. This is the only place that decides
    /// it: the tables of the solver, the search and the simulator are all derived from it.
    pub const fn is_line(self, run_length: usize) -> bool {
        run_length == self.line_length()
            || (self.overline_counts() && run_length > self.line_length())
    }

    /// Returns whether a mark on `cell` would be part of a line, together with the same side's
    /// other `marks`. It makes no difference whether `marks` already contains `cell`.
    pub fn makes_line(self, marks: &Cells, cell: Cell) -> bool {
        DIRECTIONS.into_iter().any(|step| {
            let ahead = self.count_marks_beyond(marks, cell, step);
            let behind = self.count_marks_beyond(marks, cell, opposite(step));
            self.is_line(behind + 1 + ahead)
        })
    }

    /// Counts the `marks` that follow `cell` in one direction, up to the first gap.
    #[inline]
    fn count_marks_beyond(self, marks: &Cells, cell: Cell, step: CellStep) -> usize {
        self.ray(cell, step).take_while(|&next| marks.contains(next)).count()
    }

    /// Returns the result of the game when `mark` completes a line.
    pub const fn outcome_of_line(self, mark: Mark) -> Outcome {
        let winner = if self.is_misere() { mark.other() } else { mark };
        Outcome::win_for(winner)
    }
}

// The rules in words.
impl Rules {
    /// Returns the board in one word, such as `15x15` or `ultimate`.
    pub fn short_name(self) -> String {
        if self.is_ultimate() {
            "ultimate".into()
        } else {
            format!("{}x{}", self.width, self.height)
        }
    }

    /// Returns what someone who knows only ordinary tic-tac-toe must be told, if anything.
    pub const fn reminder(self) -> Option<&'static str> {
        match self.kind {
            GameKind::InARow { misere: true, .. } => Some("Misère: completing a line loses."),
            GameKind::InARow { misere: false, .. } => None,
            GameKind::Ultimate { .. } => {
                Some("Win three small boards in a row. Your cell picks the next board.")
            }
        }
    }
}

/// Writes the rules for a person to read, as in `15x15, exactly 5 in a row`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            GameKind::Ultimate { most_boards: false } => f.write_str("ultimate"),
            GameKind::Ultimate { most_boards: true } => f.write_str("ultimate, most boards"),
            GameKind::InARow { misere, overline } => {
                write!(f, "{}x{}", self.width, self.height)?;
                if !overline {
                    write!(f, ", exactly {} in a row", self.line_length)?;
                } else if !self.is_3x3() {
                    write!(f, ", {} in a row", self.line_length)?;
                }
                if misere {
                    write!(f, ", misère")?;
                }
                Ok(())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::rules;

    #[test]
    fn the_default_line_length_follows_the_shorter_side() {
        for (width, height, win) in [(3, 19, 3), (4, 4, 4), (9, 6, 4), (7, 7, 5), (19, 19, 5)] {
            let rules = Rules::new(RuleFields::of_size(width, height)).unwrap();
            assert_eq!(rules.line_length(), win);
        }
    }

    #[test]
    fn impossible_rules_are_refused() {
        for (width, height) in [(2, 3), (3, 259)] {
            let fields = RuleFields::of_size(width, height);
            assert_eq!(Rules::new(fields), Err(RulesError::BoardSize { width, height }));
        }
        for win in [0, 2, 6] {
            let fields = RuleFields { win: Some(win), ..RuleFields::of_size(5, 3) };
            assert_eq!(Rules::new(fields), Err(RulesError::LineLength { win, longer_side: 5 }));
        }
    }

    #[test]
    fn boards_have_their_known_numbers_of_lines() {
        assert_eq!(Rules::CLASSIC.possible_lines().count(), 8);
        assert_eq!(rules(5, 3, 5).possible_lines().count(), 3);
        assert_eq!(rules(7, 6, 4).possible_lines().count(), 69);
        assert_eq!(rules(15, 15, 5).possible_lines().count(), 572);
    }

    #[test]
    fn a_width_without_a_height_is_refused() {
        let fields = RuleFields { width: Some(15), ..RuleFields::default() };
        assert_eq!(Rules::new(fields), Err(RulesError::HalfOfSize));
    }
}
