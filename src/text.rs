//! Text from outside: reading it a bounded line at a time, and making it safe to print.

use std::io::{self, BufRead, Read};

pub struct Line {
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

/// A line over the limit is reported as soon as it passes it, and its rest is never held.
pub struct Lines<R> {
    reader: R,
    limit: usize,
    number: u64,
    buffer: Vec<u8>,
    inside_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub const fn new(reader: R, limit: usize) -> Self {
        Self { reader, limit, number: 0, buffer: Vec::new(), inside_long_line: false }
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        if std::mem::take(&mut self.inside_long_line) {
            self.reader.skip_until(b'\n')?;
        }
        self.buffer.clear();
        let room = self.limit + "\u{feff}\r\n".len();
        if (&mut self.reader).take(room as u64).read_until(b'\n', &mut self.buffer)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        self.inside_long_line = self.buffer.len() == room && !self.buffer.ends_with(b"\n");
        let text = String::from_utf8_lossy(&self.buffer);
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        let text = if self.inside_long_line || text.len() > self.limit {
            Err(TooLong { limit: self.limit })
        } else {
            Ok(text.trim().to_owned())
        };
        Ok(Some(Line { number: self.number, text }))
    }

    pub fn next_filled(&mut self) -> io::Result<Option<Line>> {
        loop {
            match self.next_line()? {
                Some(line) if line.text.as_deref() == Ok("") => {}
                other => return Ok(other),
            }
        }
    }
}

/// Spells out control characters and other invisible ones, so that none reaches a terminal.
pub fn printable(text: &str) -> String {
    let spell = |c: char| match c {
        '\'' | '"' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(input: &[u8]) -> Vec<(u64, Option<String>)> {
        let mut lines = Lines::new(input, 8);
        let lines = std::iter::from_fn(|| lines.next_filled().unwrap());
        lines.map(|line| (line.number, line.text.ok())).collect()
    }

    #[test]
    fn marks_spaces_and_line_endings_are_dropped_but_empty_lines_are_counted() {
        let lines = read("\u{feff}a \r\n\r\n \n\tb".as_bytes());
        assert_eq!(lines, [(1, Some("a".into())), (4, Some("b".into()))]);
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
    }
}
