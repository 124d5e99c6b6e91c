//! This module asks a person for a move in `classic`, as a row and a column that both count from 1.

use std::io::{self, Write};

use crate::cli::console::dialogue::Dialogue;
use crate::game::{Cell, IllegalMove, Position, Rules};

/// A `RowAnswer` is what was typed at the prompt for the row, where the column may be typed as well.
struct RowAnswer {
    row: usize,
    column: Option<usize>,
}

/// A `TypedCell` is a cell as the person gave it. Rows count from 1 at the top, and columns from 1 at
/// the left.
struct TypedCell {
    row: usize,
    column: usize,
}

/// Asks until the person gives a legal move, and returns it. Returns `None` if the input ends first.
pub fn ask_for_move(dialogue: &mut Dialogue, position: &Position) -> io::Result<Option<Cell>> {
    let rules = position.rules();

    while let Some(TypedCell { row, column }) = ask_for_cell(dialogue, position)? {
        let row_from_bottom = rules.height() - row;
        let cell = rules.cell_at(column - 1, row_from_bottom);

        let objection = match position.check_move(cell) {
            Ok(()) => return Ok(Some(cell)),
            Err(IllegalMove::Taken { by, .. }) => format!("is already taken by {by}"),
            Err(illegal) => format!("cannot be played: {illegal}"),
        };
        writeln!(io::stdout(), "Row {row}, col {column} {objection}.")?;
    }
    Ok(None)
}

/// Asks for a row, and then for a column unless it came with the row. Returns `None` if the input ends.
fn ask_for_cell(dialogue: &mut Dialogue, position: &Position) -> io::Result<Option<TypedCell>> {
    let rules = position.rules();
    let mover = position.turn();

    let row_prompt = format!("player {mover} enter row: ");
    let Some(answer) = dialogue.ask(&row_prompt, |text| parse_row_answer(text, rules))? else {
        return Ok(None);
    };
    if let Some(column) = answer.column {
        return Ok(Some(TypedCell { row: answer.row, column }));
    }

    let column_prompt = format!("player {mover} enter col: ");
    let Some(column) = dialogue.ask(&column_prompt, |text| parse_column_answer(text, rules))?
    else {
        return Ok(None);
    };
    Ok(Some(TypedCell { row: answer.row, column }))
}

fn parse_row_answer(text: &str, rules: Rules) -> Result<RowAnswer, String> {
    match split_words(text).as_slice() {
        [row] => {
            let row = parse_coordinate(row, "row", rules.height())?;
            Ok(RowAnswer { row, column: None })
        }
        [row, column] => {
            let row = parse_coordinate(row, "row", rules.height())?;
            let column = parse_coordinate(column, "column", rules.width())?;
            Ok(RowAnswer { row, column: Some(column) })
        }
        _ => Err("Give a row, or a row and a column, such as 2 or 2 3.".into()),
    }
}

fn parse_column_answer(text: &str, rules: Rules) -> Result<usize, String> {
    match split_words(text).as_slice() {
        [column] => parse_coordinate(column, "column", rules.width()),
        _ => Err(format!("Give one number, the column, from 1 to {}.", rules.width())),
    }
}

/// Splits an answer at spaces, commas and semicolons.
fn split_words(text: &str) -> Vec<&str> {
    let is_separator = |character: char| character.is_whitespace() || ",;".contains(character);
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// Parses a number from 1 to `highest`. The error's message calls it by `name`, `row` or `column`.
fn parse_coordinate(word: &str, name: &str, highest: usize) -> Result<usize, String> {
    if let Ok(number) = word.parse()
        && (1..=highest).contains(&number)
    {
        return Ok(number);
    }

    let requirement = format!("the {name} must be from 1 to {highest}");
    if is_whole_number(word) {
        Err(format!("{word} is out of range: {requirement}."))
    } else {
        Err(format!("\"{word}\" is not a whole number: {requirement}."))
    }
}

/// Returns whether the word is any number of digits, with or without a minus sign before them.
fn is_whole_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.chars().all(|character| character.is_ascii_digit())
}
