//! Text from outside: decoding it, reading it a bounded line at a time, and making it safe to print.

use std::io::{self, BufRead, Read};

/// A stream as UTF-8. A byte-order mark names its encoding, as in what PowerShell's `>` writes, and
/// otherwise it is UTF-8 already. It never waits for more than has come, so a dialogue can go through it.
pub struct Decoded<R> {
    source: R,
    /// Until the source has ended.
    decoder: Option<encoding_rs::Decoder>,
    text: String,
    consumed: usize,
}

impl<R: BufRead> Decoded<R> {
    pub fn new(source: R) -> Self {
        let decoder = Some(encoding_rs::UTF_8.new_decoder());
        Self { source, decoder, text: String::with_capacity(8 * 1024), consumed: 0 }
    }
}

impl<R: BufRead> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.text.len()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = self.source.fill_buf()?;
            let has_ended = bytes.is_empty();
            self.text.clear();
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.text, has_ended);
            self.source.consume(read);
            self.decoder.take_if(|_| has_ended);
            self.consumed = 0;
        }
        Ok(&self.text.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }
}

impl<R: BufRead> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

pub struct NumberedLine {
    /// Counted from 1, empty lines included.
    pub number: u64,
    /// Without surrounding space or a byte-order mark.
    pub text: Result<String, TooLong>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than {} KB", .limit / 1024)]
pub struct TooLong {
    limit: usize,
}

/// Lines end in LF, CRLF or CR. One over the limit is reported as soon as it passes it, and its rest
/// is never held.
pub struct Lines<R> {
    reader: R,
    limit: usize,
    trims: bool,
    number: u64,
    buffer: Vec<u8>,
    /// The last byte that was read: CR or LF, unless a long line was left in the middle.
    last: u8,
}

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

impl<R: BufRead> Lines<R> {
    pub const fn new(reader: R, limit: usize) -> Self {
        Self { reader, limit, trims: true, number: 0, buffer: Vec::new(), last: b'\n' }
    }

    /// For text in which a space can mean something.
    pub fn keeping_spaces(self) -> Self {
        Self { trims: false, ..self }
    }

    pub const fn reader(&mut self) -> &mut R {
        &mut self.reader
    }

    pub fn next_line(&mut self) -> io::Result<Option<NumberedLine>> {
        while !is_line_end(self.last) && self.read_some()? {
            self.buffer.clear();
        }
        if self.last == b'\r' && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        self.buffer.clear();
        if !self.read_some()? {
            return Ok(None);
        }
        while !is_line_end(self.last) && self.content().len() <= self.limit && self.read_some()? {}
        self.number += 1;
        let text = match self.content() {
            bytes if bytes.len() > self.limit => Err(TooLong { limit: self.limit }),
            bytes if self.trims => Ok(String::from_utf8_lossy(bytes).trim().to_owned()),
            bytes => Ok(String::from_utf8_lossy(bytes).into_owned()),
        };
        Ok(Some(NumberedLine { number: self.number, text }))
    }

    pub fn next_filled(&mut self) -> io::Result<Option<NumberedLine>> {
        loop {
            match self.next_line()? {
                Some(line) if line.text.as_deref() == Ok("") => {}
                other => return Ok(other),
            }
        }
    }

    /// Takes what has arrived, up to the end of the line, and says whether there was any.
    fn read_some(&mut self) -> io::Result<bool> {
        let arrived = self.reader.fill_buf()?;
        let end = arrived.iter().position(|&byte| is_line_end(byte));
        self.buffer.extend(&arrived[..end.unwrap_or(arrived.len())]);
        let taken = end.map_or(arrived.len(), |end| end + 1);
        self.last = arrived[..taken].last().copied().unwrap_or(b'\n');
        self.reader.consume(taken);
        Ok(taken > 0)
    }

    fn content(&self) -> &[u8] {
        self.buffer.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.buffer)
    }
}

const fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Spells out control characters and other invisible ones, so that none reaches a terminal.
pub fn printable(text: &str) -> String {
    let mut printed = String::new();
    for c in text.chars() {
        match c {
            // The other spaces, and the joiners of emoji and of Persian, are text too.
            ' '..='~'
            | '\u{a0}'
            | '\u{2000}'..='\u{200a}'
            | '\u{200c}'
            | '\u{200d}'
            | '\u{202f}'
            | '\u{3000}' => printed.push(c),
            // A combining mark is escaped only at the start of a string, so a letter goes before it.
            _ => printed.extend(format!("a{c}").escape_debug().skip(1)),
        }
    }
    printed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(input: &[u8]) -> Vec<(u64, Option<String>)> {
        // A tiny buffer, so that line ends and the limit fall across reads.
        let mut lines = Lines::new(io::BufReader::with_capacity(3, input), 8);
        let lines = std::iter::from_fn(|| lines.next_filled().unwrap());
        lines.map(|line| (line.number, line.text.ok())).collect()
    }

    #[test]
    fn marks_spaces_and_line_endings_are_dropped_but_empty_lines_are_counted() {
        let lines = read("\u{feff}a \r\n\r\n \r\tb".as_bytes());
        assert_eq!(lines, [(1, Some("a".into())), (4, Some("b".into()))]);
    }

    #[test]
    fn utf_16_is_decoded_by_its_mark_however_it_arrives() {
        let text = "\u{feff}4 é\r\n😀";
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = Vec::from_iter(text.encode_utf16().flat_map(bytes_of));
            let decoded = Decoded::new(io::BufReader::with_capacity(1, &bytes[..]));
            assert_eq!(io::read_to_string(decoded).unwrap(), text[3..]);
        }
    }

    #[test]
    fn the_limit_is_exact_and_the_line_after_a_long_one_is_read() {
        for length in 8..30 {
            let lines = read(format!("{}\r\nb\n", "a".repeat(length)).as_bytes());
            assert_eq!(lines, [(1, (length == 8).then(|| "a".repeat(8))), (2, Some("b".into()))]);
        }
    }

    #[test]
    fn an_endless_line_is_refused_at_once() {
        let mut lines = Lines::new(io::BufReader::new(io::repeat(b'a')), 4096);
        assert_eq!(lines.next_line().unwrap().unwrap().text, Err(TooLong { limit: 4096 }));
    }

    #[test]
    fn control_characters_are_spelled_out_and_the_rest_is_kept() {
        assert_eq!(printable("é'\\\x1b[1m\u{9b}\u{202e}\n"), r"é'\\u{1b}[1m\u{9b}\u{202e}\n");
        assert_eq!(printable("ผู้เล่น"), "ผู้เล่น");
    }
}
