//! Finding a game in a file of SGF, and decoding it. Each game names its own encoding in `CA`.
//!
//! Text is decoded before it is parsed: in Shift_JIS and Big5 a character's second byte can be `\` or `]`.

use std::borrow::Cow;

use anyhow::{Context, bail};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// So much text is enough to guess by, and takes little time.
const SAMPLE: usize = 64 * 1024;

pub struct Encoded<'a>(&'a [u8], &'static Encoding);

impl<'a> Encoded<'a> {
    pub fn decode(&self) -> Cow<'a, str> {
        self.1.decode_without_bom_handling(self.0).0
    }
}

/// Where the first game begins. Other text may come before it.
pub fn find_start(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len())
        .find(|&at| bytes[at] == b'(' && bytes[at + 1..].trim_ascii_start().starts_with(b";"))
}

/// A `marked` encoding, from a byte-order mark, comes before any other.
pub fn games<'a>(
    file: &'a [u8],
    marked: Option<&'static Encoding>,
) -> impl Iterator<Item = anyhow::Result<Encoded<'a>>> {
    let (mut rest, mut guessed) = (file, None);
    std::iter::from_fn(move || {
        let bytes = std::mem::take(&mut rest);
        let bytes = &bytes[find_start(bytes)?..];
        let encoding = marked
            .or_else(|| named(bytes))
            .unwrap_or_else(|| *guessed.get_or_insert_with(|| guess(file)));
        Some(length_of_game(bytes, encoding).map(|length| {
            rest = &bytes[length..];
            Encoded(&bytes[..length], encoding)
        }))
    })
}

fn named(game: &[u8]) -> Option<&'static Encoding> {
    let own = &game[..find_start(&game[1..]).unwrap_or(game.len())];
    let label = own[own.windows(3).position(|name| name == b"CA[")? + 3..]
        .split(|&byte| byte == b']')
        .next()?;
    let label = match &*label.trim_ascii().to_ascii_lowercase() {
        b"cp932" => b"shift_jis",
        b"cp936" => &b"gbk"[..],
        b"cp949" => b"euc-kr",
        _ => label,
    };
    // A file in which the label can be read is not UTF-16, whatever it says.
    Encoding::for_label_no_replacement(label).map(Encoding::output_encoding)
}

fn guess(file: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let end = file.len().min(Encoding::ascii_valid_up_to(file) + SAMPLE);
    detector.feed(&file[..end], end == file.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// In bytes. It is decoded a piece at a time, so that only the game which is wanted takes memory.
fn length_of_game(bytes: &[u8], encoding: &'static Encoding) -> anyhow::Result<usize> {
    let (mut decoder, mut text) = (encoding.new_decoder_without_bom_handling(), String::new());
    let (mut length, mut depth, mut in_value, mut is_escaped) = (0, 0, false, false);
    for piece in bytes.split_inclusive(|&byte| byte == b')').flat_map(|piece| piece.chunks(1024)) {
        text.clear();
        text.reserve(decoder.max_utf8_buffer_length(piece.len()).context("it is too long")?);
        length += decoder.decode_to_string(piece, &mut text, false).1;
        for byte in text.bytes() {
            match (in_value, byte) {
                _ if std::mem::take(&mut is_escaped) => {}
                (true, b'\\') => is_escaped = true,
                (true, b']') | (false, b'[') => in_value = !in_value,
                (false, b'(') => depth += 1,
                (false, b')') => depth -= 1,
                _ => {}
            }
        }
        if depth == 0 {
            return Ok(length);
        }
    }
    bail!("it is not well-formed SGF: a bracket is never closed")
}
