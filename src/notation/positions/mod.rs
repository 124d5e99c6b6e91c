//! Positions as text. A position is our own `..o/.x./...`, or a board as other programs print
//! it. The top row always comes first.

mod grid;
mod list;
mod printed_ultimate;
mod splitter;
mod squares;

use std::fmt;

use crate::game::{BySide, Cells, Mark, Position, RuleFields, Rules};
use squares::{Rows, Square};

pub use printed_ultimate::names_a_forced_board;
pub use splitter::Splitter;
pub use squares::NotationError;

/// Reads one position. Its size comes from the text. In ultimate, `@4` after it names the board to
/// play in.
pub fn parse_position(
    text: &str,
    assumed: RuleFields,
    turn_if_open: Mark,
) -> Result<Position, NotationError> {
    let is_ultimate = assumed.ultimate == Some(true);
    // An argument may hold a whole printed board.
    let mut printed = printed_ultimate::Printed::default();
    let is_printed =
        is_ultimate && text.lines().all(|line| line.trim().is_empty() || printed.takes(0, line));
    let spelled = printed.finish().filter(|_| is_printed).map(|(_, text)| text);
    match parse_with_target(spelled.as_deref().unwrap_or(text), assumed, turn_if_open) {
        Ok(position) => Ok(position.check_answers().map(|()| position)?),
        Err(error @ NotationError::Unreachable(_)) => Err(error),
        Err(_) if is_ultimate => Err(NotationError::NotUltimate),
        Err(_) if names_a_forced_board(text) => Err(NotationError::PrintedUltimate),
        Err(error) => Err(error),
    }
}

fn parse_with_target(
    text: &str,
    assumed: RuleFields,
    turn_if_open: Mark,
) -> Result<Position, NotationError> {
    let Some((text, board)) = text.rsplit_once('@') else {
        return parse_marks(text, assumed, turn_if_open);
    };
    let board = board.trim().parse().map_err(|_| NotationError::Stray('@'))?;
    let position = parse_marks(text, assumed, turn_if_open)?;
    position.small_boards().ok_or(NotationError::Target)?;
    Ok(position.sent_to(board)?)
}

fn parse_marks(
    text: &str,
    assumed: RuleFields,
    turn_if_open: Mark,
) -> Result<Position, NotationError> {
    let rows = match text.trim() {
        trimmed if list::is_list(trimmed) => list::rows(trimmed)?,
        trimmed if trimmed.contains('\n') => grid::rows(text)?,
        _ => one_line(text.trim_matches(['\r', '\n']))?,
    };
    let rows = squares::rectangle(rows)?;
    let rules = Rules::new(RuleFields::of_size(rows[0].len(), rows.len()).or(assumed))?;
    squares::check_numbers(&rows, rules)?;
    let mut marks = BySide::<Cells>::default();
    for (cell, square) in rules.rows().flatten().zip(rows.into_iter().flatten()) {
        if let Square::Taken(mark) = square {
            marks[mark].insert(cell);
        }
    }
    Ok(Position::arrange(rules, marks, turn_if_open)?)
}

/// A space is padding, unless only reading it as a free cell makes a board.
fn one_line(text: &str) -> Result<Rows, NotationError> {
    let is_separator = |c| matches!(c, '/' | ',' | '|');
    let fields = Vec::from_iter(text.split(is_separator));
    if fields.len() == 9 && fields.iter().all(|field| field.trim().len() <= 1) {
        return Ok(vec![fields.into_iter().map(Square::of_word).collect::<Result<_, _>>()?]);
    }
    let trimmed = text.trim_matches(|c: char| is_separator(c) || c.is_whitespace());
    let padded = trimmed.split(is_separator).map(squares::unspaced).collect::<Result<Rows, _>>()?;
    let spaced = fields.into_iter().map(squares::spaced).collect::<Result<Rows, _>>();
    let is_better = |spaced: &Rows| squares::is_board(spaced) && !squares::is_board(&padded);
    Ok(spaced.ok().filter(is_better).unwrap_or(padded))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, row) in self.rules().rows().enumerate() {
            if index > 0 {
                f.write_str("/")?;
            }
            for cell in row {
                f.write_str(self.mark_at(cell).map_or(".", Mark::word))?;
            }
        }
        self.target().map_or(Ok(()), |board| write!(f, "@{board}"))
    }
}

#[cfg(test)]
mod tests;
