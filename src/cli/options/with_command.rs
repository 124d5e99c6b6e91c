//! This module holds the command of `--with`, which runs each student's file as a bot.
//!
//! A *bot* is another program that plays a side.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{self, Path};

use super::players::split_command;
use crate::players::bot::Invocation;

/// A `WithCommand` is the command of `--with`, to which a file is added as the last word.
pub struct WithCommand {
    text: String,
    pub words: Vec<OsString>,
}

impl WithCommand {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        Ok(Self { text: text.to_owned(), words: split_command(text)? })
    }

    /// Returns the command with a file added, as it is shown and saved.
    pub fn text_with(&self, file: &Path) -> String {
        format!("{} {}", self.text, quote_without_backslashes(&file.to_string_lossy()))
    }

    /// Returns the invocation that runs a file in our own working folder.
    pub fn run_here(&self, file: &Path) -> Invocation {
        let mut words = self.words.clone();
        words.push(file.into());
        Invocation { words, working_folder: None }
    }

    /// Returns the invocation that runs a file in the folder that holds it, where its data files are. The
    /// relative paths in the command are made absolute, so that they still name the same files.
    pub fn run_beside(&self, file: &Path) -> io::Result<Invocation> {
        let mut words = Vec::new();
        if let Some((program, arguments)) = self.words.split_first() {
            words.push(absolute_program(program)?);
            for argument in arguments {
                words.push(absolute_argument(argument)?);
            }
        }

        let file = path::absolute(file)?;
        let working_folder = file.parent().map(Path::to_path_buf);
        words.push(file.into());
        Ok(Invocation { words, working_folder })
    }
}

/// Makes the path of a program absolute. A bare name such as `python3` is kept, because it is looked up
/// in `PATH`.
fn absolute_program(program: &OsStr) -> io::Result<OsString> {
    let is_bare_name = Path::new(program).components().count() <= 1;
    if is_bare_name {
        return Ok(program.into());
    }
    Ok(path::absolute(program)?.into())
}

/// Makes an argument absolute if it names a file or a folder, alone or as in `--book=openings.txt`.
fn absolute_argument(argument: &OsStr) -> io::Result<OsString> {
    if Path::new(argument).exists() {
        return Ok(path::absolute(argument)?.into());
    }

    if let Some((name, value)) = argument.to_string_lossy().split_once('=')
        && Path::new(value).exists()
    {
        let mut rewritten = OsString::from(format!("{name}="));
        rewritten.push(path::absolute(value)?);
        return Ok(rewritten);
    }
    Ok(argument.into())
}

/// Quotes one word of a bot's command. It adds no backslash, since on Windows that escapes nothing.
fn quote_without_backslashes(word: &str) -> String {
    if !word.contains('\'') {
        return shell_words::quote(word).into_owned();
    }
    // For each apostrophe, this closes the single quotes, gives it in double quotes, and opens them again.
    let escaped = word.replace('\'', r#"'"'"'"#);
    format!("'{escaped}'")
}
