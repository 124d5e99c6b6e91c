//! This module turns a name on the command line, such as `expert` or `bot:COMMAND`, into a player.
//! It is the only place that permits a bot to run.
//!
//! These words are used here:
//!
//! - A *level* is one of the built-in computer players, from `random` to `expert`.
//! - A *bot* is another program that plays a side.
//! - A *fault* is the way in which a bot failed to give a legal move, such as crashing or being
//!   late. It *forfeits* the game by that.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use itertools::Itertools;

use crate::dice::Dice;
use crate::engine::Cancel;
use crate::game::{Game, Mark, Rules};
use crate::history::owner_only_open_options;
use crate::players::bot::{self, Bot, Invocation, Launch};
use crate::players::{BotFault, BotFaultKind, Player, Reply};
use crate::text::printable;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A program that is tried as a bot is taken to be thinking, once it has spent this long on a move.
const TIME_FOR_TRIAL_MOVE: Duration = Duration::from_secs(3);

/// A `PlayerArg` is a player's name whose spelling has been checked. [`BotArgs::player`] makes the
/// player from it.
#[derive(Clone)]
pub struct PlayerArg(String);

impl PlayerArg {
    /// Accepts `human`, a level or a bot.
    pub fn parse_any(text: &str) -> Result<Self, String> {
        let built_in: Vec<Player> = Player::built_in().collect();
        Self::parse_bot_or_one_of(text, &built_in)
    }

    /// Accepts a level or a bot, but not `human`.
    pub fn parse_computer(text: &str) -> Result<Self, String> {
        let levels: Vec<Player> =
            Player::built_in().filter(|player| player.level().is_some()).collect();
        Self::parse_bot_or_one_of(text, &levels)
    }

    fn parse_bot_or_one_of(text: &str, allowed: &[Player]) -> Result<Self, String> {
        let is_allowed = match Player::from_name(text) {
            Some(player) => player.is_bot() || allowed.contains(&player),
            None => false,
        };
        if !is_allowed {
            return Err(format!("a player must be {} or bot:COMMAND", allowed.iter().join(", ")));
        }
        Ok(Self(text.into()))
    }
}

/// `TimeLimits` say how long a bot may take to answer before it forfeits.
#[derive(Clone, Copy)]
pub struct TimeLimits {
    /// The bot has this long for its first answer, which includes starting its program.
    pub start_time: Duration,
    /// The bot has this long for each later answer.
    pub move_time: Duration,
}

impl TimeLimits {
    pub const DEFAULT: Self =
        Self { start_time: Duration::from_secs(5), move_time: Duration::from_secs(1) };
}

// These options belong to every command in which a bot can play.
#[derive(clap::Args)]
pub struct BotArgs {
    /// Give a bot, which is a program of your own, this many milliseconds for each move [default:
    /// 1000, or 120000 in the command check]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    move_time: Option<u32>,
    /// Add every line that a bot is sent or prints to the end of this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl BotArgs {
    /// Returns the player that was named. It fails for a bot whose command cannot be started.
    pub fn player(&self, name: &PlayerArg) -> anyhow::Result<Player> {
        self.player_with_limits(&name.0, TimeLimits::DEFAULT)
    }

    /// Returns the player with this name. A bot gets `default_limits` unless `--move-time` was given.
    pub(super) fn player_with_limits(
        &self,
        name: &str,
        default_limits: TimeLimits,
    ) -> anyhow::Result<Player> {
        let Some(command) = Player::bot_command(name) else {
            return Player::from_name(name).context("there is no such player");
        };

        let invocation = Invocation { words: split_command(command)?, working_folder: None };
        self.bot(command, invocation, default_limits)
    }

    /// Returns the bot that is shown as `command`, and is started by `invocation`.
    pub(super) fn bot(
        &self,
        command: &str,
        invocation: Invocation,
        default_limits: TimeLimits,
    ) -> anyhow::Result<Player> {
        let hint = match invocation.words.first() {
            Some(program) => command_hint(&program.to_string_lossy(), command),
            None => String::new(),
        };
        let launch =
            Launch { log_file: self.open_log()?, ..self.launch(invocation, default_limits) };
        match Bot::startable(command, launch) {
            Ok(bot) => Ok(Player::Bot(bot)),
            Err(error) => bail!("{}: {error}{}", cannot_start(command), printable(&hint)),
        }
    }

    /// Returns whether a program starts as a bot does, and sets about its first move without failing. `OK`
    /// alone shows nothing, since an adapter may load its file only then. This trial is not logged.
    pub(super) fn answers_as_a_bot(
        &self,
        invocation: Invocation,
        rules: Rules,
        default_limits: TimeLimits,
    ) -> bool {
        let launch = Launch {
            move_time_limit: TIME_FOR_TRIAL_MOVE,
            ..self.launch(invocation, default_limits)
        };
        let Ok(bot) = Bot::startable("", launch) else {
            return false;
        };

        let empty_game = Game::new(rules, Mark::X);
        let any_roll = Dice::new(0, 0).roll();
        match bot.seat(rules).reply(&empty_game, any_roll, &Cancel::default()) {
            Reply::Forfeit(fault) => fault.kind == BotFaultKind::Late && !fault.is_at_start,
            Reply::Move(_) | Reply::Leave => true,
        }
    }

    /// Returns a launch that has the time limits of the options, and no log.
    fn launch(&self, invocation: Invocation, default_limits: TimeLimits) -> Launch {
        let TimeLimits { start_time, move_time } = self.given_limits().unwrap_or(default_limits);
        Launch {
            invocation,
            start_time_limit: start_time,
            move_time_limit: move_time,
            log_file: None,
        }
    }

    /// Returns the limits that follow from `--move-time`, if it was given.
    fn given_limits(&self) -> Option<TimeLimits> {
        let milliseconds = self.move_time?;
        let move_time = Duration::from_millis(milliseconds.into());
        // A short time for moves must still leave the bot time to start its program.
        let start_time = move_time.max(TimeLimits::DEFAULT.start_time);
        Some(TimeLimits { start_time, move_time })
    }

    /// Opens the file of `--log` for appending, if that option was given.
    fn open_log(&self) -> anyhow::Result<Option<Arc<File>>> {
        let Some(path) = &self.log else {
            return Ok(None);
        };
        let cannot_write = || format!("cannot write to {}", printable(&path.to_string_lossy()));
        let file = owner_only_open_options()
            .append(true)
            .create(true)
            .open(path)
            .with_context(cannot_write)?;
        Ok(Some(Arc::new(file)))
    }
}

/// Splits a bot's command into its program and its arguments.
pub(super) fn split_command(command: &str) -> anyhow::Result<Vec<OsString>> {
    let words = bot::split_into_words(command).with_context(|| cannot_start(command))?;
    Ok(words.into_iter().map(OsString::from).collect())
}

fn cannot_start(command: &str) -> String {
    format!("cannot start {}{}", bot::NAME_PREFIX, printable(command))
}

/// Returns the advice to append when a bot's `command` does not start, although a file with the name of
/// its `program` is at hand. Without such a file, it returns an empty string.
fn command_hint(program: &str, command: &str) -> String {
    let path = Path::new(program);
    if path.is_file() {
        let is_python_script = path.extension().is_some_and(|extension| extension == "py");
        let is_bare_file_name = path.components().count() == 1;
        return if is_python_script {
            format!(". Try \"bot:{PYTHON} {command}\"")
        } else if is_bare_file_name {
            format!(". Try \"bot:./{command}\"")
        } else {
            ". The file must be a program that can be run".into()
        };
    }

    let script = format!("{program}.py");
    if Path::new(&script).is_file() {
        return format!(". Try \"bot:{PYTHON} {script}\"");
    }
    String::new()
}

/// Returns the advice to append to the description of a bot's fault if the bot was late. Otherwise it
/// returns an empty string.
pub fn move_time_hint(fault: &BotFault) -> &'static str {
    if fault.kind == BotFaultKind::Late { ". To give it more time, use --move-time" } else { "" }
}
