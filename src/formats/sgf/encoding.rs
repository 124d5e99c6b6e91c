//! This module chooses the encoding in which a file of SGF is read, so that no move depends on a guess.
//!
//! In Shift_JIS, Big5 and GBK a character's second byte can be `\` or `]`. So a wrong encoding can hide
//! the bracket that ends a comment, and the comment then swallows the next move. Where a file has such
//! bytes, it is read in every encoding that would place the brackets differently. The reading that
//! swallows nothing is used, and if there is none the file is refused.
//!
//! A *property* of SGF is a name with values in square brackets, such as `SZ[15]`. A game's *label* is
//! its property `CA`, which names its encoding.

use std::cmp::Reverse;

use anyhow::ensure;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::collection::{Collection, Decoding};
use super::syntax::split_off_value;

/// An encoding is guessed from this many bytes, which are enough and take little time.
const BYTES_TO_GUESS_FROM: usize = 64 * 1024;

/// These properties decide which game a record is. All others only comment on it or describe it.
const DECISIVE_PROPERTIES: [&str; 13] =
    ["B", "W", "AB", "AW", "AE", "PL", "GM", "SZ", "RU", "RE", "WIN", "MISERE", "OPENING"];

/// Returns how to decode a file that has no byte-order mark.
pub fn choose_decoding(file: &[u8]) -> anyhow::Result<Decoding> {
    let guessed = Decoding::UnlessLabelled(guess_encoding(file));
    if !has_doubtful_brackets(file) {
        return Ok(guessed);
    }

    let mut best = Reading::of(file, guessed);
    let mut rivals = Vec::new();
    for decoding in other_decodings(file) {
        let mut reading = Reading::of(file, decoding);
        if reading.merit() > best.merit() {
            std::mem::swap(&mut reading, &mut best);
        }
        rivals.push(reading);
    }

    ensure!(
        rivals.iter().all(|rival| best.finds_all_that_is_found_by(rival)),
        "its moves depend on its text encoding, which is not known. Name the encoding after \
         the first semicolon, as in (;CA[Big5], or save the file as UTF-8 with CA[UTF-8] \
         there"
    );
    Ok(best.decoding)
}

/// Guesses a file's encoding from the text that follows its first byte outside ASCII.
fn guess_encoding(file: &[u8]) -> &'static Encoding {
    let first_non_ascii = Encoding::ascii_valid_up_to(file);
    let sample_end = file.len().min(first_non_ascii + BYTES_TO_GUESS_FROM);
    let is_whole_file = sample_end == file.len();

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&file[..sample_end], is_whole_file);
    let top_level_domain = None;
    detector.guess(top_level_domain, Utf8Detection::Allow)
}

/// Returns whether a file has a `\` or a `]` that could be the second byte of a character.
fn has_doubtful_brackets(file: &[u8]) -> bool {
    file.windows(2).any(|pair| !pair[0].is_ascii() && matches!(pair[1], b'\\' | b']'))
}

/// Returns the decodings that are tried beside the guess, the likeliest first.
fn other_decodings(file: &[u8]) -> Vec<Decoding> {
    // Windows-1252 stands for all the encodings in which `\` and `]` are always themselves.
    let encodings = [WINDOWS_1252, SHIFT_JIS, BIG5, GBK];
    let mut decodings = encodings.map(Decoding::UnlessLabelled).to_vec();

    // A file that was converted to UTF-8 often keeps its old label.
    if str::from_utf8(file).is_ok() {
        decodings.push(Decoding::Always(UTF_8));
    }
    decodings
}

/// A reading is what one decoding finds in all the games and variations of a file.
struct Reading {
    decoding: Decoding,
    /// This has a line for each decisive property, such as `B[hh]`.
    decisive_properties: String,
    property_count: usize,
    /// This counts the characters outside the values that SGF does not allow there. They show that a
    /// value was ended too soon.
    stray_character_count: usize,
    has_undecodable_bytes: bool,
}

/// The merit says how well a reading fits the file. The derived order weighs the fields from first to last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    decisive_property_count: usize,
    stray_character_count: Reverse<usize>,
    property_count: usize,
    decodes_every_byte: bool,
}

impl Reading {
    fn of(file: &[u8], decoding: Decoding) -> Self {
        let mut reading = Self {
            decoding,
            decisive_properties: String::new(),
            property_count: 0,
            stray_character_count: 0,
            has_undecodable_bytes: false,
        };
        // A game that never ends in this decoding adds nothing.
        for game in Collection::new(file, decoding).flatten() {
            reading.add_game(&game.decode());
        }
        reading
    }

    fn add_game(&mut self, game_text: &str) {
        self.has_undecodable_bytes |= game_text.contains(char::REPLACEMENT_CHARACTER);

        let mut unread = game_text;
        while let Some(value_start) = unread.find('[')
            && let Some((value, after_value)) = split_off_value(&unread[value_start..])
        {
            self.add_value(&unread[..value_start], value);
            unread = after_value;
        }
        self.count_stray_characters(unread);
    }

    /// Takes in one value, and the text between it and the value before it.
    fn add_value(&mut self, text_before: &str, value: &str) {
        self.count_stray_characters(text_before);

        let name = text_before.rsplit([';', '(']).next().unwrap_or_default().trim();
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
        if !is_name {
            return;
        }
        self.property_count += 1;

        // Early versions of the format allow small letters among the capitals, and they do not count.
        let capitals: String = name.chars().filter(char::is_ascii_uppercase).collect();
        if !DECISIVE_PROPERTIES.contains(&capitals.as_str()) {
            return;
        }

        if value.contains("\\]") {
            // This is a move that a comment quotes, with its bracket escaped. The comment was ended too soon.
            self.stray_character_count += value.len();
        } else if value.is_ascii() {
            // Any other value is spelled differently by each decoding, so it cannot be compared.
            self.decisive_properties += &format!("{capitals}[{}]\n", value.escape_debug());
        }
    }

    fn count_stray_characters(&mut self, text_outside_values: &str) {
        let is_allowed =
            |c: char| c.is_ascii_alphabetic() || c.is_whitespace() || "();".contains(c);
        let stray_characters = text_outside_values.chars().filter(|&c| !is_allowed(c));
        self.stray_character_count += stray_characters.count();
    }

    fn merit(&self) -> Merit {
        Merit {
            decisive_property_count: self.decisive_properties.lines().count(),
            stray_character_count: Reverse(self.stray_character_count),
            property_count: self.property_count,
            decodes_every_byte: !self.has_undecodable_bytes,
        }
    }

    /// Returns whether this reading has all of another's decisive properties, in the same order.
    fn finds_all_that_is_found_by(&self, other: &Self) -> bool {
        let mut own_properties = self.decisive_properties.lines();
        for wanted in other.decisive_properties.lines() {
            // Each search goes on from where the last one ended.
            if !own_properties.any(|property| property == wanted) {
                return false;
            }
        }
        true
    }
}
