//! Other people's programs as players, by the Gomocup protocol.

mod manager;
mod process;
pub mod protocol;

use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

pub use manager::Manager;
pub use process::end_all as end_all_bots;

use crate::text::printable;
use process::Process;

pub const PREFIX: &str = "bot:";

/// Two bots are the same if their commands are.
#[derive(Clone, Debug)]
pub struct Bot {
    command: Arc<str>,
    /// How to start it. Only a bot from this run's command line has this, so no file can start one.
    launch: Option<Arc<Launch>>,
}

#[derive(Debug)]
struct Launch {
    words: Vec<String>,
    move_time: Duration,
}

impl Bot {
    pub fn named(command: &str) -> Self {
        Self { command: printable(command).into(), launch: None }
    }

    /// Checks that the command can be started. No shell runs it.
    pub fn permit(command: &str, move_time: Duration) -> io::Result<Self> {
        let words = split(command, cfg!(windows)).map_err(io::Error::other)?;
        Process::start(&words)?.kill();
        Ok(Self { launch: Some(Launch { words, move_time }.into()), ..Self::named(command) })
    }
}

/// On Windows a backslash is part of a path, so it escapes nothing.
fn split(command: &str, is_windows: bool) -> Result<Vec<String>, shell_words::ParseError> {
    // No argument can hold a NUL, so it is free to stand in for the backslash.
    let masked = if is_windows { command.replace('\\', "\0") } else { command.into() };
    Ok(shell_words::split(&masked)?.into_iter().map(|word| word.replace('\0', "\\")).collect())
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{PREFIX}{}", self.command))
    }
}

impl Ord for Bot {
    fn cmp(&self, other: &Self) -> Ordering {
        self.command.cmp(&other.command)
    }
}

impl PartialOrd for Bot {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Bot {
    fn eq(&self, other: &Self) -> bool {
        self.command == other.command
    }
}

impl Eq for Bot {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split(r#"C:\py\python.exe "\\host\my bots\bot.py""#, true).unwrap();
        assert_eq!(words, [r"C:\py\python.exe", r"\\host\my bots\bot.py"]);
        assert_eq!(split(r"my\ bot 'a b'", false).unwrap(), ["my bot", "a b"]);
    }
}
