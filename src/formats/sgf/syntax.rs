//! This module knows how SGF spells properties, points and sides.
//!
//! No tree is built. The main line's properties are read straight from the text, so a large collection
//! takes little memory.
//!
//! These words are used here:
//!
//! - A *property* of SGF is a name with values in square brackets, such as `SZ[15]`.
//! - The *main line* is the game as it was played, and a *variation* is a branch of other moves.
//! - A *point* is a cell as SGF spells it: two letters, from `aa` at the top left.

use crate::formats::file_rules::Point;
use crate::game::{Cell, Mark, Rules};

const VERTICAL_TAB: char = '\u{b}';
const FORM_FEED: char = '\u{c}';

/// A main line is an iterator over the properties of a game, following the first variation at every
/// branch. That is every property before the first `)`.
pub struct MainLine<'a> {
    unread: &'a str,
}

impl<'a> MainLine<'a> {
    pub const fn new(game_text: &'a str) -> Self {
        Self { unread: game_text }
    }

    /// Returns whether the game has other variations. The iterator must have reached its end.
    pub fn has_variations(&self) -> bool {
        self.unread.contains('(')
    }
}

impl<'a> Iterator for MainLine<'a> {
    type Item = Property<'a>;

    fn next(&mut self) -> Option<Property<'a>> {
        let name_end = self.unread.find(['[', ')'])?;
        let (up_to_values, from_values_on) = self.unread.split_at(name_end);

        self.unread = from_values_on;
        while let Some((_value, after_value)) = split_off_value(self.unread) {
            self.unread = after_value;
        }
        let values_length = from_values_on.len() - self.unread.len();
        if values_length == 0 {
            return None;
        }

        let written_name = up_to_values.rsplit([';', '(']).next()?;
        // Early versions of the format allow small letters among the capitals, and they do not count.
        let name = written_name.chars().filter(char::is_ascii_uppercase).collect();
        Some(Property { name, written_values: &from_values_on[..values_length] })
    }
}

/// Returns the text of the first property with this name in a game's main line.
pub fn property_text(game_text: &str, name: &str) -> Option<String> {
    let property = MainLine::new(game_text).find(|property| property.name == name)?;
    Some(property.single_line_text())
}

/// A property is a name with one or more values, such as `AB[aa][bb]`.
pub struct Property<'a> {
    pub name: String,
    /// These are the values as they are written, each in its square brackets.
    written_values: &'a str,
}

impl<'a> Property<'a> {
    /// Returns each value, trimmed but still escaped. That suits points, which have no escapes.
    pub fn raw_values(&self) -> impl Iterator<Item = &'a str> {
        let mut unread = self.written_values;
        std::iter::from_fn(move || {
            let (value, after_value) = split_off_value(unread)?;
            unread = after_value;
            Some(value.trim())
        })
    }

    /// Returns the first value, unescaped and with a space for each line break.
    pub fn single_line_text(&self) -> String {
        self.multiline_text().replace('\n', " ")
    }

    /// Returns the first value, unescaped and with `\n` for each line break.
    pub fn multiline_text(&self) -> String {
        unescape(self.raw_values().next().unwrap_or_default())
    }
}

/// If `text` begins with a value in square brackets, returns the value and the text after it.
pub fn split_off_value(text: &str) -> Option<(&str, &str)> {
    let after_bracket = text.trim_start().strip_prefix('[')?;
    let mut is_escaped = false;
    for (index, byte) in after_bracket.bytes().enumerate() {
        if is_escaped {
            is_escaped = false;
        } else if byte == b'\\' {
            is_escaped = true;
        } else if byte == b']' {
            return Some((&after_bracket[..index], &after_bracket[index + 1..]));
        }
    }
    None
}

/// Turns a written value into its text. A backslash makes the next character literal, a tab or a form
/// feed becomes a space, and every kind of line break becomes `\n`. A line break after a backslash only
/// folds a long line, so it is dropped.
fn unescape(value: &str) -> String {
    let mut text = String::new();
    let mut characters = value.chars().peekable();
    let mut is_escaped = false;

    while let Some(character) = characters.next() {
        if character == '\\' && !is_escaped {
            is_escaped = true;
            continue;
        }
        match character {
            '\r' | '\n' => {
                // Both CR LF and LF CR are a single line break.
                let other_half = if character == '\r' { '\n' } else { '\r' };
                characters.next_if_eq(&other_half);
                if !is_escaped {
                    text.push('\n');
                }
            }
            '\t' | VERTICAL_TAB | FORM_FEED => text.push(' '),
            _ => text.push(character),
        }
        is_escaped = false;
    }
    text
}

/// Turns text into a value that can be written between square brackets.
pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]").replace(':', "\\:")
}

/// Parses a point, which is one letter for the column and one for the row.
pub fn parse_point(text: &str) -> Option<Point> {
    let &[column, row] = text.trim().as_bytes() else {
        return None;
    };
    Some(Point { column: parse_coordinate(column)?, row: parse_coordinate(row)? })
}

fn parse_coordinate(letter: u8) -> Option<i64> {
    if !letter.is_ascii_alphabetic() {
        return None;
    }
    Some(i64::from(letter.to_ascii_lowercase() - b'a'))
}

/// Spells a cell as a point, such as `hh`.
pub fn point_of(rules: Rules, cell: Cell) -> String {
    let letter = |coordinate: usize| char::from(b'a' + coordinate as u8);
    let (column, row) = rules.column_and_row_from_top(cell);
    format!("{}{}", letter(column), letter(row))
}

/// Returns the side that a colour stands for. White is O, and anything else is X.
pub fn parse_colour(colour: &str) -> Mark {
    if colour.ends_with(['W', 'w']) { Mark::O } else { Mark::X }
}

/// Returns the letter of a side's colour, black or white.
pub const fn colour_of(side: Mark) -> &'static str {
    match side {
        Mark::X => "B",
        Mark::O => "W",
    }
}
