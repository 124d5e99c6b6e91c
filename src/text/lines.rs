//! Reads text a line at a time, with a limit on how much of a line is ever held in memory.

use std::io::{self, BufRead};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Holds one line that [`LineReader`] has read.
pub struct NumberedLine {
    /// Lines are numbered from 1, and empty lines are counted too.
    pub number: u64,
    /// The text has no line ending or byte-order mark. Its surrounding spaces are removed too,
    /// unless [`LineReader::keeping_spaces`] was called.
    pub text: Result<String, LineTooLong>,
}

/// Reports a line that has more bytes than the limit allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than {} KB", .limit / 1024)]
pub struct LineTooLong {
    limit: usize,
}

/// Says where in the stream the last read stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StoppedAt {
    /// The next byte, if there is one, begins a line.
    StartOfLine,
    /// A line has just ended in CR. If an LF comes next, it is part of that same line ending.
    CarriageReturn,
    /// The line has more to come.
    MiddleOfLine,
}

/// Reads lines that end in LF, CRLF or CR. A line that is too long is reported as soon as it passes
/// the limit, and the rest of it is skipped without being held in memory.
pub struct LineReader<R> {
    reader: R,
    /// A line may have at most this many bytes.
    limit: usize,
    trims_spaces: bool,
    lines_read: u64,
    /// This holds the bytes so far of the line that is being read.
    buffer: Vec<u8>,
    stopped_at: StoppedAt,
}

impl<R: BufRead> LineReader<R> {
    /// Starts to read lines that may each have up to `limit` bytes.
    pub const fn new(reader: R, limit: usize) -> Self {
        Self {
            reader,
            limit,
            trims_spaces: true,
            lines_read: 0,
            buffer: Vec::new(),
            stopped_at: StoppedAt::StartOfLine,
        }
    }

    /// Makes the lines keep the spaces at their ends, for text in which a space can mean something.
    pub fn keeping_spaces(self) -> Self {
        Self { trims_spaces: false, ..self }
    }

    /// Returns the reader from which the lines come.
    pub const fn reader(&mut self) -> &mut R {
        &mut self.reader
    }

    /// Reads the next line, even if it is empty. It returns `None` at the end of the stream.
    pub fn next_line(&mut self) -> io::Result<Option<NumberedLine>> {
        self.skip_rest_of_previous_line()?;
        self.buffer.clear();

        let bytes_read = self.read_more_of_line()?;
        if bytes_read == 0 {
            return Ok(None);
        }
        while self.stopped_at == StoppedAt::MiddleOfLine && !self.is_over_limit() {
            self.read_more_of_line()?;
        }

        self.lines_read += 1;
        Ok(Some(NumberedLine { number: self.lines_read, text: self.buffered_text() }))
    }

    /// Reads the next line that is not empty. It returns `None` at the end of the stream.
    pub fn next_non_empty_line(&mut self) -> io::Result<Option<NumberedLine>> {
        while let Some(line) = self.next_line()? {
            let is_empty = line.text.as_deref() == Ok("");
            if !is_empty {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Skips the rest of a line that was too long, and the LF of a CRLF. This is left until the
    /// next line is wanted, so that returning a line never waits for bytes that may not come.
    fn skip_rest_of_previous_line(&mut self) -> io::Result<()> {
        while self.stopped_at == StoppedAt::MiddleOfLine {
            self.read_more_of_line()?;
            self.buffer.clear();
        }

        if self.stopped_at == StoppedAt::CarriageReturn {
            let line_feed_follows = self.reader.fill_buf()?.starts_with(b"\n");
            if line_feed_follows {
                self.reader.consume(1);
            }
        }
        Ok(())
    }

    /// Moves the bytes that have arrived into the buffer, as far as the end of the line. It returns
    /// how many bytes it read, including a line ending, so zero means that the stream has ended.
    fn read_more_of_line(&mut self) -> io::Result<usize> {
        let arrived = self.reader.fill_buf()?;
        if arrived.is_empty() {
            self.stopped_at = StoppedAt::StartOfLine;
            return Ok(0);
        }

        let line_end = arrived.iter().position(|&byte| byte == b'\r' || byte == b'\n');
        let (text_length, bytes_read) = match line_end {
            Some(index) => (index, index + 1),
            None => (arrived.len(), arrived.len()),
        };
        self.buffer.extend_from_slice(&arrived[..text_length]);
        self.stopped_at = match arrived[bytes_read - 1] {
            b'\n' => StoppedAt::StartOfLine,
            b'\r' => StoppedAt::CarriageReturn,
            _ => StoppedAt::MiddleOfLine,
        };

        self.reader.consume(bytes_read);
        Ok(bytes_read)
    }

    /// Returns the bytes of the line so far, without a byte-order mark.
    fn buffered_bytes(&self) -> &[u8] {
        self.buffer.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.buffer)
    }

    fn is_over_limit(&self) -> bool {
        self.buffered_bytes().len() > self.limit
    }

    /// Returns the line as text, with a replacement character for any bytes that are not UTF-8.
    fn buffered_text(&self) -> Result<String, LineTooLong> {
        if self.is_over_limit() {
            return Err(LineTooLong { limit: self.limit });
        }
        let text = String::from_utf8_lossy(self.buffered_bytes());
        if self.trims_spaces { Ok(text.trim().to_owned()) } else { Ok(text.into_owned()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: usize = 8;

    /// Returns the number and the text of each line that is not empty. A line that is longer than
    /// [`LIMIT`] has `None` for its text.
    fn read_filled_lines(input: &str) -> Vec<(u64, Option<String>)> {
        // The buffer is tiny, so that line endings and the limit fall across reads.
        let reader = io::BufReader::with_capacity(3, input.as_bytes());
        let mut lines = LineReader::new(reader, LIMIT);

        let mut filled_lines = Vec::new();
        while let Some(line) = lines.next_non_empty_line().unwrap() {
            filled_lines.push((line.number, line.text.ok()));
        }
        filled_lines
    }

    #[test]
    fn marks_spaces_and_line_endings_are_dropped_but_empty_lines_are_counted() {
        let lines = read_filled_lines("\u{feff}a \r\n\r\n \r\tb");
        assert_eq!(lines, [(1, Some("a".into())), (4, Some("b".into()))]);
    }

    #[test]
    fn the_limit_is_exact_and_the_line_after_a_long_one_is_read() {
        for length in LIMIT..30 {
            let first_line = "a".repeat(length);
            let lines = read_filled_lines(&format!("{first_line}\r\nb\n"));

            let expected_first_line = if length == LIMIT { Some(first_line) } else { None };
            assert_eq!(lines, [(1, expected_first_line), (2, Some("b".into()))]);
        }
    }

    #[test]
    fn an_endless_line_is_refused_at_once() {
        let endless = io::BufReader::new(io::repeat(b'a'));
        let line = LineReader::new(endless, 4096).next_line().unwrap().unwrap();
        assert_eq!(line.text, Err(LineTooLong { limit: 4096 }));
    }
}
