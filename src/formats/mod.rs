//! Games in other people's formats: reading one from a file, and writing SGF.

mod json;
mod piskvork;
mod playok;
mod sgf;
mod transcript;

use std::io::{BufRead, Read};

use anyhow::{Context, ensure};

use crate::game::{Game, Rules};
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
    let mut bytes = Vec::new();
    input.by_ref().take(1024).read_to_end(&mut bytes)?;
    if is_json(&String::from_utf8_lossy(&bytes)) {
        return json::read(bytes.chain(input), assumed, number);
    }
    input.take(LARGEST_MB << 20).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_MB << 20, "it is larger than {LARGEST_MB} MB");
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_matches(is_padding);
    ensure!(!text.is_empty(), "it holds no game");
    ensure!(!text.contains('\0'), "it is not plain text; if it is UTF-16, save it as UTF-8");
    if text.get(..9).is_some_and(|word| word.eq_ignore_ascii_case("piskvorky")) {
        return piskvork::read(pick([text].into_iter(), number)?, assumed);
    } else if sgf::find_start(text).is_some() {
        return sgf::read(text, assumed, number);
    } else if playok::is_playok(text) {
        return playok::read(text, assumed, number);
    }
    let text = pick([text].into_iter(), number)?;
    let game = Game::from_list(Rules::new(assumed.rules)?, assumed.first, text);
    Ok(Transcript::of(
        game.context("it is not SGF, Piskvork, PlayOK or JSON, and fails as a list of moves")?,
    ))
}

/// The first lines of a history may be damaged. In SGF, a line of a comment may begin with `{`.
fn is_json(start: &str) -> bool {
    let before_sgf = &start[..sgf::find_start(start).unwrap_or(start.len())];
    before_sgf.lines().any(|line| line.trim_start_matches(is_padding).starts_with('{'))
}

const fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

#[cfg(test)]
mod tests;
