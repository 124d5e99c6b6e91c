//! Lists the reasons for which a text is not a position.

use crate::game::{Mark, RulesError, Unreachable};

/// Says why a text cannot be read as a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error(
        "the character {0:?} cannot be part of a position. Write x, o or a dot for each \
         cell, and / between rows"
    )]
    StrayCharacter(char),
    #[error(
        "the rows differ in length: row 1 has {first_length} cells and row {row} has \
         {length}"
    )]
    RaggedRows { first_length: usize, row: usize, length: usize },
    #[error(
        "there are {length} cells in one row. Put / between the rows, or give exactly nine \
         cells for 3x3"
    )]
    OneRow { length: usize },
    #[error(
        "the numbers are ambiguous, since each could be X, O or a free cell: \
         write marks as letters, as in [\"X\", \"O\", null, ...] or xo./.../..."
    )]
    AmbiguousNumbers,
    #[error(
        "the 0 is ambiguous, since it could be the mark O or the number of a free cell: \
         write the letter o for the mark, or . for a free cell"
    )]
    AmbiguousZero,
    /// The rows could be one tall board, or several square boards one above the other.
    #[error(
        "these rows are ambiguous, since they could be several boards or one tall board. \
         Put an empty line between boards, or write a tall board on one line, as in \
         xo./.../.../.../.../..."
    )]
    StackedBoards,
    #[error("the brackets or quotes of the list do not match")]
    UnmatchedBrackets,
    /// The text names a small board to play in, but the game is not ultimate.
    #[error("only in ultimate does @ name a board to play in")]
    TargetOutsideUltimate,
    /// The text is a board of ultimate as OpenSpiel prints it, but the game is not ultimate.
    #[error("this is a printed board of ultimate")]
    PrintedUltimate,
    /// The game is ultimate, but the text is not one of its positions.
    #[error(
        "this is not a position of ultimate as we write it: the nine rows of the whole board, \
         top row first, and then @ and the board to play in, counted from 0 at the bottom left. \
         After e5 it is \
         ........./........./........./........./....x..../........./........./........./.........@4"
    )]
    NotUltimate,
    /// In ultimate, no last move sends this side to the small board that the text names, or gives it the
    /// free move that the text implies.
    #[error(
        "no last move could have led to this position with {to_move} to move. \
         Check which side is to move, and that the position ends with @ and the board to play in, \
         counted from 0 at the bottom left. Leave the @ out only for a free move"
    )]
    NoLastMove { to_move: Mark },
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Unreachable(#[from] Unreachable),
}
