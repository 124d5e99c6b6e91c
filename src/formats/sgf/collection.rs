//! A file of SGF is a collection of games. This module finds each game and its encoding, which the game
//! names in its `CA` property.
//!
//! Text is decoded before it is parsed: in Shift_JIS and Big5 a character's second byte can be `\` or `]`.
//!
//! A *property* of SGF is a name with values in square brackets, such as `SZ[15]`.

use std::borrow::Cow;

use anyhow::{Context, bail};
use encoding_rs::Encoding;

/// While the end of a game is looked for, at most this many bytes are decoded at a time.
const LARGEST_PIECE: usize = 1024;

/// Returns the index at which the first game begins, with `(` and then `;`. Other text may come before it.
pub fn find_start(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len()).find(|&index| begins_with_a_game(&bytes[index..]))
}

fn begins_with_a_game(bytes: &[u8]) -> bool {
    match bytes.strip_prefix(b"(") {
        Some(after_bracket) => after_bracket.trim_ascii_start().starts_with(b";"),
        None => false,
    }
}

/// An encoded game is the bytes of one game, from its opening bracket to its closing one.
pub struct EncodedGame<'a> {
    bytes: &'a [u8],
    encoding: &'static Encoding,
}

impl<'a> EncodedGame<'a> {
    pub fn decode(&self) -> Cow<'a, str> {
        let (text, _had_errors) = self.encoding.decode_without_bom_handling(self.bytes);
        text
    }
}

/// A decoding says which encoding each game of a file is read in.
#[derive(Clone, Copy)]
pub enum Decoding {
    /// Every game is in this encoding, whatever it says itself.
    Always(&'static Encoding),
    /// A game is in this encoding unless its `CA` names another.
    UnlessLabelled(&'static Encoding),
}

impl Decoding {
    /// Returns the encoding of the game at the start of `bytes`.
    fn encoding_of_game(self, bytes: &[u8]) -> &'static Encoding {
        match self {
            Self::Always(encoding) => encoding,
            Self::UnlessLabelled(encoding) => named_encoding(bytes).unwrap_or(encoding),
        }
    }
}

/// A collection is an iterator over the games in a file. It ends after the first error.
pub struct Collection<'a> {
    unread: &'a [u8],
    decoding: Decoding,
}

impl<'a> Collection<'a> {
    pub const fn new(file: &'a [u8], decoding: Decoding) -> Self {
        Self { unread: file, decoding }
    }
}

impl<'a> Iterator for Collection<'a> {
    type Item = anyhow::Result<EncodedGame<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let start = find_start(self.unread)?;
        let bytes = &self.unread[start..];
        let encoding = self.decoding.encoding_of_game(bytes);

        match length_of_game(bytes, encoding) {
            Ok(length) => {
                self.unread = &bytes[length..];
                Some(Ok(EncodedGame { bytes: &bytes[..length], encoding }))
            }
            Err(error) => {
                self.unread = &[];
                Some(Err(error))
            }
        }
    }
}

/// Returns the encoding that the game at the start of `bytes` names in `CA`, if it is a known one.
fn named_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let label = encoding_label(bytes)?;
    // Windows' names for these code pages are not among the labels that `encoding_rs` knows.
    let standard_label: &[u8] = match label.trim_ascii().to_ascii_lowercase().as_slice() {
        b"cp932" => b"shift_jis",
        b"cp936" => b"gbk",
        b"cp949" => b"euc-kr",
        _ => label,
    };
    let encoding = Encoding::for_label_no_replacement(standard_label)?;
    // A file in which the label can be read is not UTF-16, whatever it says. This turns that into UTF-8.
    Some(encoding.output_encoding())
}

/// Returns the value of `CA` in the game at the start of `bytes`. The search stops at the next game or
/// variation, so that no game takes the label of another.
fn encoding_label(bytes: &[u8]) -> Option<&[u8]> {
    const PROPERTY_START: &[u8] = b"CA[";
    let after_bracket = &bytes[1..];
    let search_end = find_start(after_bracket).unwrap_or(after_bracket.len());
    let searched = &after_bracket[..search_end];

    let index = searched.windows(PROPERTY_START.len()).position(|found| found == PROPERTY_START)?;
    let from_label_on = &searched[index + PROPERTY_START.len()..];
    from_label_on.split(|&byte| byte == b']').next()
}

/// Returns the number of bytes in the game at the start of `bytes`, up to its closing bracket.
///
/// The bytes are decoded a piece at a time, so that only the game which is wanted takes memory. A piece
/// ends at every `)`, so the game ends where a piece does.
fn length_of_game(bytes: &[u8], encoding: &'static Encoding) -> anyhow::Result<usize> {
    let pieces =
        bytes.split_inclusive(|&byte| byte == b')').flat_map(|piece| piece.chunks(LARGEST_PIECE));
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut brackets = BracketCounter::default();
    let mut text = String::new();
    let mut length = 0;

    for piece in pieces {
        let room_needed = decoder.max_utf8_buffer_length(piece.len()).context("it is too long")?;
        text.clear();
        text.reserve(room_needed);
        let is_last_piece = false;
        let (_result, bytes_read, _had_errors) =
            decoder.decode_to_string(piece, &mut text, is_last_piece);
        length += bytes_read;

        for byte in text.bytes() {
            brackets.count(byte);
        }
        if brackets.depth == 0 {
            return Ok(length);
        }
    }
    bail!("it is not well-formed SGF: a bracket is never closed")
}

/// A bracket counter follows the round brackets of SGF, and ignores any inside a property's value.
#[derive(Default)]
struct BracketCounter {
    /// This many round brackets are open.
    depth: i32,
    is_in_value: bool,
    is_after_backslash: bool,
}

impl BracketCounter {
    /// Takes the next byte of the decoded text into account.
    const fn count(&mut self, byte: u8) {
        if self.is_after_backslash {
            self.is_after_backslash = false;
        } else if self.is_in_value {
            match byte {
                b'\\' => self.is_after_backslash = true,
                b']' => self.is_in_value = false,
                _ => {}
            }
        } else {
            match byte {
                b'[' => self.is_in_value = true,
                b'(' => self.depth += 1,
                b')' => self.depth -= 1,
                _ => {}
            }
        }
    }
}
