//! Other people's programs as players. They speak the Gomocup protocol, or CodinGame's in ultimate.

pub mod codingame;

mod conversation;
mod gomocup;
pub mod gomocup_lines;
#[cfg(unix)]
mod orphan_killer;
mod process;

use std::cmp::Ordering;
use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use super::fault::{BotFault, BotFaultKind};
use super::seat::{Reply, Seat};
use crate::dice::Roll;
use crate::engine::Cancel;
use crate::game::{Game, Rules};
use crate::text::printable;
use codingame::CodinGame;
use gomocup::Gomocup;
use process::Process;

pub use process::end_all as end_all_bots;

pub const PREFIX: &str = "bot:";

/// Two bots are the same if their commands are.
#[derive(Clone, Debug)]
pub struct Bot {
    command: Arc<str>,
    /// How to start it. Only a bot from this run's command line has this, so no file can start one.
    launch: Option<Arc<Launch>>,
}

#[derive(Debug)]
pub struct Launch {
    pub words: Vec<String>,
    /// For its first answer.
    pub start_time: Duration,
    pub move_time: Duration,
    /// Gets every line to and from the bot.
    pub log: Option<Arc<File>>,
}

impl Launch {
    /// Marks in the log where a game begins.
    fn announce_game(&self, number: u64) {
        if let Some(mut log) = self.log.as_deref() {
            let name = printable(self.words.last().map_or("", String::as_str));
            log.write_all(format!("[{name}] # Game {number} begins\n").as_bytes()).ok();
        }
    }
}

impl Bot {
    pub fn named(command: &str) -> Self {
        Self { command: printable(command).into(), launch: None }
    }

    /// Checks that the command can be started. No shell runs it.
    pub fn permit(command: &str, launch: Launch) -> io::Result<Self> {
        Process::start(&launch.words, None, None)?.kill();
        Ok(Self { launch: Some(launch.into()), ..Self::named(command) })
    }

    pub fn move_time(&self) -> Option<Duration> {
        self.launch.as_ref().map(|launch| launch.move_time)
    }

    /// Whether its protocol can give it any position, as undo and resuming need.
    pub const fn takes_any_position(rules: Rules) -> bool {
        !rules.is_ultimate()
    }

    pub fn seat(&self, rules: Rules) -> Box<dyn Seat> {
        match self.launch.clone() {
            Some(launch) if rules.is_ultimate() => Box::new(CodinGame::new(launch)),
            Some(launch) => Box::new(Gomocup::new(launch)),
            None => Box::new(Unpermitted),
        }
    }
}

struct Unpermitted;

impl Seat for Unpermitted {
    fn reply(&mut self, _: &Game, _: Roll, _: &Cancel) -> Reply {
        Reply::Forfeit(BotFault::new(BotFaultKind::Crashed, "it was not named on the command line"))
    }
}

/// Into words, as a shell would. On Windows a backslash is part of a path, so it escapes nothing.
pub fn split(command: &str, is_windows: bool) -> Result<Vec<String>, shell_words::ParseError> {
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
