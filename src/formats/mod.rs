//! Games in other people's formats: reading one from a file, and writing SGF.

mod json;
mod piskvork;

mod sgf;
mod tagged;
mod transcript;

use std::io::{BufRead, Read};

use anyhow::{Context, ensure};
use encoding_rs::{Encoding, UTF_8};

use crate::game::{Game, Rules};
use crate::text::Decoded;
use transcript::pick;

pub use json::OtherRules;
pub use sgf::write as write_sgf;
pub use transcript::{Assumed, Transcript};

/// For a format that is read whole. Lines of JSON are streamed, and have no limit.
const LARGEST_MB: u64 = 8;

/// The game with this number, from 1, or else the last. The format is told from the text.
pub fn read(
    mut input: impl BufRead,
    assumed: &Assumed,
    number: Option<u64>,
) -> anyhow::Result<Transcript> {
    let (mut start, mut bytes) = (Vec::new(), Vec::new());
    input.by_ref().take(2048).read_to_end(&mut start)?;
    if is_json(&UTF_8.decode(&start).0) {
        return json::read(Decoded::new(start.chain(input)), assumed, number);
    }
    // Without a byte-order mark, SGF names its own encoding, so it is decoded later.
    let marked = Encoding::for_bom(&start).map(|_| UTF_8);
    let mut input = start.chain(input).take((LARGEST_MB << 20) + 1);
    match marked {
        Some(_) => Decoded::new(&mut input).read_to_end(&mut bytes)?,
        None => input.read_to_end(&mut bytes)?,
    };
    ensure!(input.limit() > 0, "it is larger than {LARGEST_MB} MB");
    ensure!(!bytes.contains(&0), "it is not plain text, or is UTF-16 without a byte-order mark");
    let is_piskvork = bytes
        .trim_ascii_start()
        .get(..9)
        .is_some_and(|word| word.eq_ignore_ascii_case(b"piskvorky"));
    if !is_piskvork && sgf::find_start(&bytes).is_some() {
        return sgf::read(&bytes, marked, assumed, number);
    }
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_matches(is_padding);
    ensure!(!text.is_empty(), "it holds no game");
    if is_piskvork {
        return piskvork::read(pick([text].into_iter(), number)?, assumed);
    } else if tagged::is_tagged(text) {
        return tagged::read(text, assumed, number);
    }
    let text = pick([text].into_iter(), number)?;
    let game = Game::from_list(Rules::new(assumed.rules)?, assumed.first, text);
    let is_a_list = game.as_ref().is_err_and(|bad| bad.would_fit.is_some());
    let game = if is_a_list {
        game?
    } else {
        game.context("it is not SGF, Piskvork, PlayOK or JSON, and fails as a list of moves")?
    };
    Ok(Transcript::of(game))
}

/// The first lines of a history may be damaged. In SGF, a line of a comment may begin with `{`.
fn is_json(start: &str) -> bool {
    let before_sgf = &start[..sgf::find_start(start.as_bytes()).unwrap_or(start.len())];
    before_sgf.lines().any(|line| line.trim_start_matches(is_padding).starts_with('{'))
}

const fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

#[cfg(test)]
mod tests;
