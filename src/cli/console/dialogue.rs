//! This module asks a question on standard output, and reads the answer from a person or a pipe.

use std::io::{self, IsTerminal, Write};

use super::{InputLines, input_lines};
use crate::text::{LineTooLong, printable};

/// An `Answer` is the text of one line of input, or the error for a line that was too long to read.
type Answer = Result<String, LineTooLong>;

/// A `Dialogue` holds standard input for a command that asks questions.
pub struct Dialogue {
    lines: InputLines,
    is_at_terminal: bool,
}

impl Dialogue {
    pub fn open() -> Self {
        Self { lines: input_lines(), is_at_terminal: io::stdin().is_terminal() }
    }

    /// Returns whether the answers are typed at a terminal, rather than read from a pipe or a file.
    pub const fn is_at_terminal(&self) -> bool {
        self.is_at_terminal
    }

    /// Repeats the prompt until `parse` accepts an answer, and returns what it made of that answer.
    /// Returns `None` if the input ends first. Each error from `parse` is printed as one line.
    pub fn ask<T>(
        &mut self,
        prompt: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> io::Result<Option<T>> {
        while let Some(answer) = self.prompt_once(prompt)? {
            let parsed = match answer {
                Ok(text) if text.is_empty() => continue,
                Ok(text) => parse(&text),
                Err(too_long) => Err(format!("Refused: {too_long}.")),
            };
            match parsed {
                Ok(value) => return Ok(Some(value)),
                Err(refusal) => writeln!(io::stdout(), "{}", printable(&refusal))?,
            }
        }
        Ok(None)
    }

    /// Prints the prompt and reads one line. Returns `None` at the end of the input.
    fn prompt_once(&mut self, prompt: &str) -> io::Result<Option<Answer>> {
        let mut out = io::stdout();
        write!(out, "{prompt}")?;
        out.flush()?;

        let line = if self.is_at_terminal {
            self.lines.next_line()?
        } else {
            self.lines.next_non_empty_line()?
        };
        let Some(line) = line else {
            writeln!(out)?;
            return Ok(None);
        };

        if !self.is_at_terminal {
            echo(&mut out, &line.text)?;
        }
        Ok(Some(line.text))
    }
}

/// Prints an answer that came from a pipe, so that the output reads as it would at a terminal.
fn echo(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    match answer {
        Ok(text) => {
            let without_tabs = text.replace('\t', " ");
            writeln!(out, "{}", printable(&without_tabs))
        }
        Err(_too_long) => writeln!(out),
    }
}
