//! Bots, which are other people's programs as players.
//!
//! A bot speaks the Gomocup protocol, or in ultimate CodinGame's (`codingame`). In the first it gets the
//! whole position each time (`gomocup`), or one move at a time if it is a tournament engine (`pbrain`).
//! Either protocol holds a `conversation` with the bot's `process`. The `process_list` and the
//! `orphan_killer` make sure that no bot outlives this program.
//!
//! A *seat* is what is asked for the moves of one player, whether that is a level or a bot. A bot
//! *forfeits*, and so loses, when it fails to give a legal move in time.

pub mod codingame;
mod conversation;
mod gomocup;
pub mod gomocup_lines;
mod gomocup_process;
mod log;
#[cfg(unix)]
mod orphan_killer;
mod pbrain;
mod process;
mod process_list;

use std::cmp::Ordering;
use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use super::fault::{BotFault, BotFaultKind};
use super::seat::{Reply, Seat};
use crate::dice::Roll;
use crate::engine::Cancel;
use crate::game::{Game, Rules};
use crate::text::printable;
use codingame::CodinGameSeat;
use gomocup::GomocupSeat;
use log::Log;
use pbrain::PbrainSeat;
use process::Process;

pub use pbrain::ENGINE_MARKER;
pub use process_list::end_all_bots;

/// A bot's name is this prefix followed by its command.
pub const NAME_PREFIX: &str = "bot:";

/// A program that plays. Two bots are equal if their commands are.
#[derive(Clone, Debug)]
pub struct Bot {
    /// The command as it is shown and saved, with control characters spelled out.
    command: Arc<str>,
    availability: Availability,
}

/// Says whether a bot can be started.
#[derive(Clone, Debug)]
enum Availability {
    /// Only a bot from this run's command line can be started, so no file can start one.
    Startable(Arc<Launch>),
    /// The bot forfeits with this fault whenever it is asked.
    Forfeits(Arc<BotFault>),
}

/// What is run to start a bot, and where.
#[derive(Debug)]
pub struct Invocation {
    /// The program, followed by its arguments.
    pub words: Vec<OsString>,
    /// The folder in which the program runs, if that is not our own working folder.
    pub working_folder: Option<PathBuf>,
}

/// How a bot is started, and how long it may take to answer.
#[derive(Debug)]
pub struct Launch {
    pub invocation: Invocation,
    /// How long the bot may take over its first answer, which includes starting up.
    pub start_time_limit: Duration,
    /// How long the bot may take over each later answer.
    pub move_time_limit: Duration,
    /// The file that gets every line to and from the bot.
    pub log_file: Option<Arc<File>>,
}

impl Launch {
    /// Marks in the log where a game begins.
    fn announce_game(&self, number: u64) {
        let log = Log::for_bot(self.log_file.clone(), &self.invocation.words);
        log.game_begins(number);
    }
}

impl Bot {
    /// Returns a bot that is only a name, as in a saved game. It cannot be started.
    pub fn named(command: &str) -> Self {
        let fault = BotFault::new(BotFaultKind::Crashed, "it was not named on the command line");
        Self::new(command, Availability::Forfeits(Arc::new(fault)))
    }

    /// Returns a bot that has no program to run. It fails to start, with this cause.
    pub fn missing(command: &str, cause: &str) -> Self {
        let fault = BotFault::new(BotFaultKind::Crashed, cause).at_start();
        Self::new(command, Availability::Forfeits(Arc::new(fault)))
    }

    fn new(command: &str, availability: Availability) -> Self {
        Self { command: printable(command).into(), availability }
    }

    /// Returns a bot that may be started. Its command is started and killed once, to check that it can
    /// be run. No shell runs it.
    pub fn startable(command: &str, launch: Launch) -> io::Result<Self> {
        let trial = Process::start(&launch.invocation, None, None)?;
        trial.kill();
        Ok(Self::new(command, Availability::Startable(Arc::new(launch))))
    }

    /// Returns how long the bot may take over a move, or `None` if it cannot be started.
    pub fn move_time(&self) -> Option<Duration> {
        match &self.availability {
            Availability::Startable(launch) => Some(launch.move_time_limit),
            Availability::Forfeits(_) => None,
        }
    }

    /// Returns whether the protocol for these rules can give a bot any position, as undo and resuming
    /// need.
    pub const fn accepts_any_position(rules: Rules) -> bool {
        !rules.is_ultimate()
    }

    /// Returns whether the bot is spoken to as the managers of the Gomocup tournament do.
    pub fn is_tournament_engine(&self) -> bool {
        self.command.contains(ENGINE_MARKER)
    }

    /// Returns the lines of the Gomocup protocol that ask a fresh process of the bot for the next move
    /// of a game.
    pub fn first_question(&self, game: &Game) -> String {
        if self.is_tournament_engine() {
            pbrain::question_on_clean_board(game)
        } else {
            gomocup_lines::board_command(game)
        }
    }

    /// Returns a seat that speaks to the bot in the protocol for these rules.
    pub fn seat(&self, rules: Rules) -> Box<dyn Seat> {
        let launch = match &self.availability {
            Availability::Startable(launch) => Arc::clone(launch),
            Availability::Forfeits(fault) => {
                return Box::new(ForfeitingSeat(BotFault::clone(fault)));
            }
        };
        if rules.is_ultimate() {
            Box::new(CodinGameSeat::new(launch))
        } else if self.is_tournament_engine() {
            Box::new(PbrainSeat::new(launch))
        } else {
            Box::new(GomocupSeat::new(launch))
        }
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{NAME_PREFIX}{}", self.command))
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

/// The seat of a bot that cannot be started. It forfeits with its fault whenever it is asked.
struct ForfeitingSeat(BotFault);

impl Seat for ForfeitingSeat {
    fn reply(&mut self, _game: &Game, _roll: Roll, _cancel: &Cancel) -> Reply {
        Reply::Forfeit(self.0.clone())
    }

    fn start(&mut self, _rules: Rules, _cancel: &Cancel) -> Result<(), BotFault> {
        Err(self.0.clone())
    }
}

/// Splits a bot's command into words, as a shell of this system would.
pub fn split_into_words(command: &str) -> Result<Vec<String>, shell_words::ParseError> {
    if cfg!(windows) { split_for_windows(command) } else { split_for_unix(command) }
}

/// Splits a command in which a backslash escapes the next character.
fn split_for_unix(command: &str) -> Result<Vec<String>, shell_words::ParseError> {
    shell_words::split(command)
}

/// Splits a command in which a backslash is part of a path, and so escapes nothing.
fn split_for_windows(command: &str) -> Result<Vec<String>, shell_words::ParseError> {
    // No argument can hold a NUL, so it is free to stand in for the backslash.
    let without_backslashes = command.replace('\\', "\0");
    let words = shell_words::split(&without_backslashes)?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let windows_words =
            split_for_windows(r#"C:\py\python.exe "\\host\my bots\bot.py""#).unwrap();
        assert_eq!(windows_words, [r"C:\py\python.exe", r"\\host\my bots\bot.py"]);

        let unix_words = split_for_unix(r"my\ bot 'a b'").unwrap();
        assert_eq!(unix_words, ["my bot", "a b"]);
    }
}
