//! Asking a question and reading the answer, from a person or from a pipe.

use std::io::{self, IsTerminal, Write};

use super::{InputLines, input_lines};
use crate::text::{TooLong, printable};

pub struct Dialogue {
    lines: InputLines,
    at_terminal: bool,
}

impl Dialogue {
    pub fn open() -> Self {
        Self { lines: input_lines(), at_terminal: io::stdin().is_terminal() }
    }

    pub const fn at_terminal(&self) -> bool {
        self.at_terminal
    }

    /// Asks until `understand` takes an answer, or the input ends. Each refusal is one line.
    pub fn ask<T>(
        &mut self,
        prompt: &str,
        understand: impl Fn(&str) -> Result<T, String>,
    ) -> io::Result<Option<T>> {
        while let Some(answer) = self.answer(prompt)? {
            let understood = match answer {
                Ok(text) if text.is_empty() => continue,
                Ok(text) => understand(&text),
                Err(too_long) => Err(format!("Refused: {too_long}.")),
            };
            match understood {
                Ok(value) => return Ok(Some(value)),
                Err(refusal) => writeln!(io::stdout(), "{}", printable(&refusal))?,
            }
        }
        Ok(None)
    }

    /// A piped answer is echoed, so that the transcript reads as it would at a terminal.
    fn answer(&mut self, prompt: &str) -> io::Result<Option<Result<String, TooLong>>> {
        let mut out = io::stdout();
        write!(out, "{prompt}")?;
        out.flush()?;
        let line = if self.at_terminal { self.lines.next_line() } else { self.lines.next_filled() };
        let answer = line?.map(|line| line.text);
        match &answer {
            Some(_) if self.at_terminal => {}
            Some(Ok(text)) => writeln!(out, "{}", printable(&text.replace('\t', " ")))?,
            Some(Err(_)) | None => writeln!(out)?,
        }
        Ok(answer)
    }
}
