//! This folder reads a game from a file in any of several formats, and writes a reviewed game as SGF.
//!
//! This file tells the formats apart. Each format has a reader, and every reader returns a [`Transcript`].
//!
//! A *transcript* is a game together with the names, comments and result that its file gives. The
//! *assumptions* are what the command line says about the rules and about who starts.

mod file_rules;
mod json;
mod piskvork;
mod sgf;
mod tagged;
mod transcript;

#[cfg(test)]
mod tests;

use std::io::{BufRead, Read};
use std::iter;

use anyhow::{Context, bail, ensure};
use encoding_rs::{Encoding, UTF_8};

use crate::game::{Game, Rules};
use crate::text::DecodingReader;
use transcript::{NO_GAME, select_game};

pub use file_rules::Assumptions;
pub use json::ReplayFailed;
pub use sgf::write as write_sgf;
pub use transcript::Transcript;

/// A file that is read whole may have this many megabytes. Lines of JSON are streamed, and have no limit.
const LARGEST_FILE_MB: u64 = 8;
const BYTES_PER_MB: u64 = 1024 * 1024;
/// This many bytes at the start of a file are examined to tell whether it is JSON.
const BYTES_TO_DETECT_JSON: u64 = 2048;

/// Reads the game with this number, counting from 1, or else the last game of the input. The format is
/// told from the text.
pub fn read(
    mut input: impl BufRead,
    assumed: &Assumptions,
    game_number: Option<u64>,
) -> anyhow::Result<Transcript> {
    let mut start = Vec::new();
    input.by_ref().take(BYTES_TO_DETECT_JSON).read_to_end(&mut start)?;
    let whole_input = start.as_slice().chain(input);
    if is_json(&start) {
        return json::read(DecodingReader::new(whole_input), assumed, game_number);
    }

    // A byte-order mark settles the encoding, so such a file is turned into UTF-8 as it is read. Without
    // one, SGF names its own encoding, so the bytes are kept as they are.
    let has_byte_order_mark = Encoding::for_bom(&start).is_some();
    // One byte more than the limit is allowed, so that using it up shows that the file is too
    // large.
    let mut limited_input = whole_input.take(LARGEST_FILE_MB * BYTES_PER_MB + 1);
    let mut bytes = Vec::new();
    let known_encoding = if has_byte_order_mark {
        DecodingReader::new(&mut limited_input).read_to_end(&mut bytes)?;
        Some(UTF_8)
    } else {
        limited_input.read_to_end(&mut bytes)?;
        None
    };

    let is_too_large = limited_input.limit() == 0;
    ensure!(!is_too_large, "it is larger than {LARGEST_FILE_MB} MB");
    ensure!(
        !bytes.contains(&0),
        "it is not plain text, or is UTF-16 without a byte-order mark. If it is text, save \
         it as UTF-8"
    );
    read_whole_file(&bytes, known_encoding, assumed, game_number)
}

/// Hands a file that is not JSON to the reader for its format.
fn read_whole_file(
    bytes: &[u8],
    known_encoding: Option<&'static Encoding>,
    assumed: &Assumptions,
    game_number: Option<u64>,
) -> anyhow::Result<Transcript> {
    let is_piskvork = piskvork::is_piskvork(bytes);
    if !is_piskvork && sgf::find_start(bytes).is_some() {
        return sgf::read(bytes, known_encoding, assumed, game_number);
    }

    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_matches(is_padding);
    if text.is_empty() {
        bail!(NO_GAME);
    }
    if tagged::is_tagged(text) {
        return tagged::read(text, assumed, game_number);
    }

    // The other formats hold a single game, so any number but 1 is refused.
    let text = select_game(iter::once(text), game_number)?;
    if is_piskvork { piskvork::read(text, assumed) } else { read_move_list(text, assumed) }
}

/// Reads text that is in no other format as a plain list of moves.
fn read_move_list(text: &str, assumed: &Assumptions) -> anyhow::Result<Transcript> {
    let rules = Rules::new(assumed.rules)?;
    match Game::from_list(rules, assumed.first, text) {
        Ok(game) => Ok(Transcript::from_game(game)),
        // Text that would fit other rules is surely a list of moves, so its format is not in doubt.
        Err(bad_move) if bad_move.would_fit.is_some() => Err(bad_move.into()),
        Err(bad_move) => Err(bad_move).context(
            "it is not SGF, Piskvork, PlayOK or JSON, and it cannot be read as a list of moves",
        ),
    }
}

/// Returns whether a file that begins with these bytes is lines of JSON.
///
/// Any line that begins with `{` counts, because the first lines of a history may be damaged. Lines after
/// the start of a game of SGF do not count, because a line of a comment may begin with `{`.
fn is_json(start: &[u8]) -> bool {
    let (text, _encoding, _had_errors) = UTF_8.decode(start);
    let before_sgf = match sgf::find_start(text.as_bytes()) {
        Some(sgf_start) => &text[..sgf_start],
        None => &text,
    };
    let mut lines = before_sgf.split(['\r', '\n']);
    lines.any(|line| line.trim_start_matches(is_padding).starts_with('{'))
}

/// Returns whether a character is white space or a stray byte-order mark.
const fn is_padding(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}
