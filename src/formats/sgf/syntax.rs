//! The syntax of SGF. No tree is built: the main line's properties are read straight from the text,
//! so a large collection takes little memory.

use anyhow::Context;
use itertools::Itertools;

pub struct Property<'a> {
    pub name: String,
    /// As they are written, each in its brackets.
    values: &'a str,
}

impl<'a> Property<'a> {
    /// Still escaped, which makes no difference to a point.
    pub fn values(&self) -> impl Iterator<Item = &'a str> {
        let mut rest = self.values;
        std::iter::from_fn(move || {
            let (value, after) = split_value(rest)?;
            rest = after;
            Some(value.trim())
        })
    }

    /// The first value, unescaped and on one line.
    pub fn text(&self) -> String {
        let mut chars = self.values().next().unwrap_or_default().chars();
        let unescaped = std::iter::from_fn(|| {
            chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) })
        });
        String::from_iter(unescaped).split_whitespace().join(" ")
    }
}

pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]").replace(':', "\\:")
}

/// Where the first game begins. Other text may come before it.
pub fn find_start(text: &str) -> Option<usize> {
    text.match_indices('(')
        .map(|(at, _)| at)
        .find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

/// The text of each game in a collection.
pub fn games(mut rest: &str) -> impl Iterator<Item = anyhow::Result<&str>> {
    std::iter::from_fn(move || {
        let text = std::mem::take(&mut rest);
        let text = &text[find_start(text)?..];
        Some(length_of_game(text).map(|length| {
            rest = &text[length..];
            &text[..length]
        }))
    })
}

fn length_of_game(text: &str) -> anyhow::Result<usize> {
    const MALFORMED: &str = "it is not well-formed SGF: a bracket is never closed";
    let (mut rest, mut depth) = (text, 0);
    loop {
        rest = &rest[rest.find(['(', ')', '[']).context(MALFORMED)?..];
        match rest.as_bytes()[0] {
            b'[' => rest = split_value(rest).context(MALFORMED)?.1,
            bracket => {
                depth += if bracket == b'(' { 1 } else { -1 };
                rest = &rest[1..];
            }
        }
        if depth == 0 {
            return Ok(text.len() - rest.len());
        }
    }
}

/// The properties of a game's first variation. It is read up to the first `)`.
pub struct MainLine<'a>(pub &'a str);

impl MainLine<'_> {
    /// For when all of it has been read.
    pub fn has_variations(&self) -> bool {
        self.0.contains('(')
    }
}

impl<'a> Iterator for MainLine<'a> {
    type Item = Property<'a>;

    fn next(&mut self) -> Option<Property<'a>> {
        let (before, values) = self.0.split_at(self.0.find(['[', ')'])?);
        self.0 = values;
        while let Some((_, after)) = split_value(self.0) {
            self.0 = after;
        }
        // Early versions of the format allow small letters among the capitals, which do not count.
        let name =
            before.rsplit([';', '(']).next()?.matches(|c: char| c.is_ascii_uppercase()).collect();
        let values = &values[..values.len() - self.0.len()];
        (!values.is_empty()).then_some(Property { name, values })
    }
}

/// The value in brackets at the start of the text, and what follows it.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let (text, mut is_escaped) = (text.trim_start().strip_prefix('[')?, false);
    let end = text.bytes().position(|byte| {
        let ends = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })?;
    Some((&text[..end], &text[end + 1..]))
}
