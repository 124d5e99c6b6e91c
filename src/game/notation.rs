//! Positions as text, such as `..o/.x./...`.

use std::fmt;

use super::position::Unreachable;
use super::{BySide, Cells, Mark, Position, Rules, RulesError, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("stray character {0:?}: write x, o or . for each cell, and / between rows")]
    Stray(char),
    #[error("the rows are ragged: row 1 has {first} cells and row {row} has {length}")]
    Ragged { first: usize, row: usize, length: usize },
    #[error("{0} cells in one row: put / between the rows, or give the nine cells of 3x3")]
    OneRow(usize),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Unreachable(#[from] Unreachable),
}

/// Reads a position, top row first. Its size comes from the text.
pub fn parse_position(
    text: &str,
    variant: Variant,
    turn_if_open: Mark,
) -> Result<Position, NotationError> {
    let is_separator = |c| matches!(c, '/' | ',');
    let text = text.trim_matches(|c: char| is_separator(c) || c.is_whitespace());
    let mut rows = text.split(is_separator).map(parse_row).collect::<Result<Vec<_>, _>>()?;
    if let [only] = &rows[..] {
        if only.len() != 9 {
            return Err(NotationError::OneRow(only.len()));
        }
        rows = only.chunks(3).map(<[_]>::to_vec).collect();
    }
    let first = rows[0].len();
    if let Some(index) = rows.iter().position(|row| row.len() != first) {
        return Err(NotationError::Ragged { first, row: index + 1, length: rows[index].len() });
    }
    let rules = Rules::new(first, rows.len(), variant)?;
    let mut marks = BySide::<Cells>::default();
    for (cell, mark) in rules.rows().flatten().zip(rows.into_iter().flatten()) {
        if let Some(mark) = mark {
            marks[mark].insert(cell);
        }
    }
    Ok(Position::arrange(rules, marks, turn_if_open)?)
}

fn parse_row(row: &str) -> Result<Vec<Option<Mark>>, NotationError> {
    let cell = |c| match c {
        'x' | 'X' => Ok(Some(Mark::X)),
        'o' | 'O' => Ok(Some(Mark::O)),
        '.' | '_' => Ok(None),
        _ => Err(NotationError::Stray(c)),
    };
    row.chars().filter(|c| !c.is_whitespace()).map(cell).collect()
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
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Outcome;
    use crate::game::testing::play;

    fn parse(text: &str) -> Result<Position, NotationError> {
        parse_position(text, Variant::ORDINARY, Mark::X)
    }

    #[test]
    fn every_spelling_of_a_position_reads_the_same() {
        let position = play(Rules::CLASSIC, &[4, 8]);
        assert_eq!(position.to_string(), "..o/.x./...");
        for text in ["..o/.x./...", "__O,_X_,___", "..o.x....", " . . o / .x. /\t.../ "] {
            assert_eq!(parse(text), Ok(position), "{text}");
        }
    }

    #[test]
    fn the_counts_decide_the_turn_before_the_option_does() {
        let turn = |text, open| parse_position(text, Variant::ORDINARY, open).unwrap().turn();
        assert_eq!(turn("x../.../...", Mark::X), Mark::O);
        assert_eq!(turn("o../.../...", Mark::O), Mark::X);
        assert_eq!(turn("xo./.../...", Mark::O), Mark::O);
    }

    #[test]
    fn a_line_with_equal_counts_means_that_the_other_side_started() {
        assert_eq!(parse("xxx/oo./o..").unwrap().outcome(), Some(Outcome::XWins));
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let after_line = Unreachable::MoveAfterLine(Mark::X).into();
        for (text, cause) in [
            ("x?./.../...", NotationError::Stray('?')),
            (".../../...", NotationError::Ragged { first: 3, row: 2, length: 2 }),
            ("....", NotationError::OneRow(4)),
            ("", NotationError::OneRow(0)),
            ("../..", RulesError::Size(2, 2).into()),
            ("xx./.../...", Unreachable::Counts { x: 2, o: 0 }.into()),
            ("xxx/ooo/...", Unreachable::BothHaveLines.into()),
            ("xxx/oo./oo.", after_line),
            ("xxxx/ooo./xxxx/ooo./o...", after_line),
        ] {
            assert_eq!(parse(text), Err(cause), "{text}");
        }
    }
}
