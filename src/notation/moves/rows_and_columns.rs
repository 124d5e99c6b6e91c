//! Reads moves of ultimate that are written as pairs of digits, usually one pair to a line.
//!
//! CodinGame's bots and ours print `ROW COLUMN`, counted from 0 at the top left. Other programs
//! print the small board and then the cell within it. A pair could also be two of our own cell
//! numbers. So the pairs are accepted only if exactly one of these readings is a legal game.
//!
//! In ultimate, a *place* is a cell within one of the nine small boards.

use itertools::Itertools;

use crate::game::{BadMove, Cell, Game, Mark, Rules, Spot};

/// Every refusal ends with this advice.
const ADVICE: &str =
    "Write each move as a name, such as e5 for the very centre and a1 for the bottom left";

/// Holds two digits, each from 0 to 8, in the order in which they were written.
#[derive(Clone, Copy)]
pub struct DigitPair(usize, usize);

impl DigitPair {
    fn as_row_and_column(self, rules: Rules) -> Cell {
        let Self(row_from_top, column) = self;
        rules.cell_at(column, rules.height() - 1 - row_from_top)
    }

    fn as_board_and_place(self) -> Cell {
        let Self(board, place) = self;
        Spot { board, place }.cell()
    }
}

/// Returns the game that the pairs describe, if only one way of reading them is legal.
/// `in_our_notation` is the result of reading the same text as a list of our cell numbers.
///
/// Pairs of a board and a cell are refused even when that is the only legal reading, because
/// programs number the boards in different ways.
pub fn choose_reading(
    rules: Rules,
    first: Mark,
    pairs: &[DigitPair],
    in_our_notation: Result<Game, BadMove>,
) -> Result<Game, BadMove> {
    let cells_by_row = pairs.iter().map(|pair| pair.as_row_and_column(rules)).collect_vec();
    let cells_by_board = pairs.iter().map(|pair| pair.as_board_and_place()).collect_vec();
    let as_rows_and_columns = Game::replay(rules, first, &cells_by_row);
    let as_boards_and_places = Game::replay(rules, first, &cells_by_board);

    match (as_rows_and_columns, as_boards_and_places, in_our_notation) {
        (Ok(game), Err(_), Err(_)) => Ok(game),
        (Err(_), Err(_), Ok(game)) => Ok(game),
        (Err(_), Ok(_), Err(_)) => Err(refusal(
            "each pair seems to be a board and a cell, which programs number in different ways",
        )),
        (Err(bad_move), Err(_), Err(_)) => {
            Err(bad_move.with_suffix(&format!(", if each pair is a row and a column. {ADVICE}")))
        }
        _ => Err(refusal("these pairs can be read in more than one way")),
    }
}

/// Refuses the whole list, by blaming its first move.
fn refusal(cause: &str) -> BadMove {
    BadMove::new(1, format!("{cause}. {ADVICE}"))
}

/// Returns the pairs of a text that holds at least two pairs of digits and nothing else. The pairs
/// may be separated by line ends, or also by commas and semicolons.
pub fn parse_pairs(rules: Rules, text: &str) -> Option<Vec<DigitPair>> {
    if let Some(pairs) = parse_pairs_between(rules, text, &['\r', '\n']) {
        return Some(pairs);
    }
    parse_pairs_between(rules, text, &['\r', '\n', ',', ';'])
}

/// Does the work of [`parse_pairs`] for one choice of the characters that separate the pairs.
fn parse_pairs_between(rules: Rules, text: &str, separators: &[char]) -> Option<Vec<DigitPair>> {
    // A list with one move more than the board has cells is sure to be refused, so the rest need
    // not be read.
    let most_pairs = rules.cell_count() + 1;
    let groups = text.split(separators).filter(|group| !group.trim().is_empty());

    let mut pairs = Vec::new();
    for group in groups.take(most_pairs) {
        pairs.push(parse_pair(group)?);
    }
    if pairs.len() >= 2 { Some(pairs) } else { None }
}

fn parse_pair(text: &str) -> Option<DigitPair> {
    let words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let (first_word, second_word) = words.collect_tuple()?;
    Some(DigitPair(parse_digit(first_word)?, parse_digit(second_word)?))
}

/// Reads a number from 0 to 8.
fn parse_digit(word: &str) -> Option<usize> {
    let digit = word.parse().ok()?;
    if digit < 9 { Some(digit) } else { None }
}
