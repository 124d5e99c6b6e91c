//! Decodes a stream of bytes into UTF-8 as it arrives.

use std::io::{self, BufRead, Read};

/// At most this many bytes of text are decoded at a time.
const BUFFER_SIZE: usize = 8 * 1024;

/// Wraps a reader so that what it gives is always UTF-8.
///
/// If the stream begins with a byte-order mark, as what PowerShell's `>` writes does, the mark
/// names its encoding. Otherwise the stream is taken to be UTF-8 already. This reader never waits
/// for more bytes while it has text to give, so a dialogue can go through it.
pub struct DecodingReader<R> {
    source: R,
    /// This becomes `None` when the source has ended.
    decoder: Option<encoding_rs::Decoder>,
    /// This is the text that was decoded last. Its buffer never grows.
    text: String,
    /// This many bytes of `text` have been read already.
    consumed: usize,
}

impl<R: BufRead> DecodingReader<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            // This decoder switches to another encoding if it finds a byte-order mark.
            decoder: Some(encoding_rs::UTF_8.new_decoder()),
            text: String::with_capacity(BUFFER_SIZE),
            consumed: 0,
        }
    }
}

impl<R: BufRead> BufRead for DecodingReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        // This is a loop because the bytes that have arrived may be only part of a character.
        while self.consumed == self.text.len() {
            let Some(decoder) = &mut self.decoder else {
                break;
            };
            let bytes = self.source.fill_buf()?;
            let source_has_ended = bytes.is_empty();

            self.text.clear();
            self.consumed = 0;
            let (_, bytes_used, _) =
                decoder.decode_to_string(bytes, &mut self.text, source_has_ended);
            self.source.consume(bytes_used);

            if source_has_ended {
                self.decoder = None;
            }
        }
        Ok(&self.text.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, byte_count: usize) {
        self.consumed += byte_count;
    }
}

impl<R: BufRead> Read for DecodingReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut available = self.fill_buf()?;
        let byte_count = available.read(buffer)?;
        self.consume(byte_count);
        Ok(byte_count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf_16_is_decoded_by_its_mark_however_it_arrives() {
        let text = "4 é\r\n😀";
        let with_byte_order_mark = format!("\u{feff}{text}");

        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = with_byte_order_mark.encode_utf16().flat_map(to_bytes).collect();
            let one_byte_at_a_time = io::BufReader::with_capacity(1, bytes.as_slice());
            let decoded = DecodingReader::new(one_byte_at_a_time);
            assert_eq!(io::read_to_string(decoded).unwrap(), text);
        }
    }
}
