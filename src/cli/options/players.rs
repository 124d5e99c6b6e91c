//! Players as the command line names them. This is the only place that permits a bot to run.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use itertools::Itertools;

use super::Usage;
use crate::cli::console::notice;
use crate::history::owner_only;
use crate::players::bot::{Bot, Launch, split};
use crate::players::{BotFault, BotFaultKind, Player};
use crate::text::printable;

/// A player's name, checked but not yet acted on.
#[derive(Clone)]
pub struct PlayerArg(String);

impl PlayerArg {
    pub fn anyone(text: &str) -> Result<Self, String> {
        Self::among(text, Player::built_in())
    }

    pub fn computer(text: &str) -> Result<Self, String> {
        Self::among(text, Player::built_in().filter(|player| player.level().is_some()))
    }

    fn among(text: &str, players: impl Iterator<Item = Player>) -> Result<Self, String> {
        let players = Vec::from_iter(players);
        if Player::named(text).is_some_and(|player| player.is_bot() || players.contains(&player)) {
            return Ok(Self(text.into()));
        }
        Err(format!("a player is {} or bot:COMMAND", players.iter().join(", ")))
    }
}

const USUAL_MOVE_TIME: Duration = Duration::from_secs(1);
const USUAL_START_TIME: Duration = Duration::from_secs(5);
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(clap::Args)]
pub struct BotArgs {
    /// A bot's time for one move, in milliseconds [default: 1000, and in check 120000]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    move_time: Option<u32>,
    /// Append every line to and from each bot to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl BotArgs {
    pub fn player(&self, PlayerArg(name): &PlayerArg) -> anyhow::Result<Player> {
        self.player_within(name, USUAL_START_TIME, USUAL_MOVE_TIME)
    }

    /// The times hold unless --move-time is given.
    fn player_within(
        &self,
        name: &str,
        start_time: Duration,
        move_time: Duration,
    ) -> anyhow::Result<Player> {
        let Some(command) = Player::bot_command(name) else {
            return Player::named(name).context("there is no such player");
        };
        let given = self.move_time.map(|ms| Duration::from_millis(ms.into()));
        let (start_time, move_time) =
            given.map_or((start_time, move_time), |time| (time.max(USUAL_START_TIME), time));
        let open = |path: &PathBuf| {
            let file = owner_only().append(true).create(true).open(path);
            file.map(Arc::new)
                .with_context(|| format!("cannot write to {}", printable(&path.to_string_lossy())))
        };
        let log = self.log.as_ref().map(open).transpose()?;
        let failure = || format!("cannot start {}", printable(name));
        let words = split(command, cfg!(windows)).with_context(failure)?;
        let advice =
            words.first().and_then(|program| better_spelling(program, command)).unwrap_or_default();
        let bot = Bot::permit(command, Launch { words, start_time, move_time, log });
        bot.map(Player::Bot)
            .map_err(|error| anyhow!("{}: {error}{}", failure(), printable(&advice)))
    }
}

/// For a command that does not start, though a file of that name is at hand.
fn better_spelling(program: &str, command: &str) -> Option<String> {
    let (path, script) = (Path::new(program), format!("{program}.py"));
    match path.is_file() {
        true if path.extension().is_some_and(|ending| ending == "py") => {
            Some(format!(". Try \"bot:{PYTHON} {command}\""))
        }
        true if path.components().count() == 1 => Some(format!(". Try \"bot:./{command}\"")),
        true => Some(". The file must be a program that can be run".into()),
        false => Path::new(&script).is_file().then(|| format!(". Try \"bot:{PYTHON} {script}\"")),
    }
}

// For the commands that take many players.
#[derive(clap::Args)]
pub struct EntrantArgs {
    /// Run each PLAYER that is a file as this command, with the file as its last word
    #[arg(long, value_name = "COMMAND")]
    with: Option<String>,
    #[command(flatten)]
    bots: BotArgs,
}

/// A player, and what a table calls it.
#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub player: Player,
}

impl EntrantArgs {
    pub fn entrants(&self, names: &[String]) -> anyhow::Result<Vec<Entrant>> {
        self.entrants_within(names, USUAL_START_TIME, USUAL_MOVE_TIME)
    }

    pub fn entrants_within(
        &self,
        names: &[String],
        start_time: Duration,
        move_time: Duration,
    ) -> anyhow::Result<Vec<Entrant>> {
        let entrant = |typed: &String| {
            let (shown, player) = (printable(typed), |name: &str| {
                self.bots.player_within(name, start_time, move_time)
            });
            match (PlayerArg::computer(typed), &self.with) {
                (Ok(_), _) => {
                    player(typed).map(|player| Entrant { name: player.to_string(), player })
                }
                (Err(_), Some(command)) => {
                    ensure!(Path::new(typed).exists(), "{shown} is neither a level nor a file");
                    Ok(Entrant {
                        name: shown,
                        player: player(&format!("bot:{command} {}", quote(typed)))?,
                    })
                }
                (Err(refusal), None) => bail!(Usage(format!(
                    "{shown}: {refusal}, or a file if --with gives the command that runs it"
                ))),
            }
        };
        names.iter().map(entrant).collect()
    }
}

/// As one word of a bot's command, with no backslash added, since on Windows that escapes nothing.
fn quote(word: &str) -> String {
    if word.contains('\'') {
        format!("'{}'", word.replace('\'', "'\"'\"'"))
    } else {
        shell_words::quote(word).into()
    }
}

/// What to add where a bot's fault is told.
pub fn remedy(fault: &BotFault) -> &'static str {
    if fault.kind == BotFaultKind::Late { ". --move-time gives it longer" } else { "" }
}

/// Tells of a run's forfeits on standard error, until more would only be noise.
#[derive(Default)]
pub struct Forfeits(usize);

impl Forfeits {
    const MOST_TOLD: usize = 10;

    pub fn tell(&mut self, game: u64, player: &Player, cause: &str) {
        self.0 += 1;
        if self.0 <= Self::MOST_TOLD {
            notice(format_args!("Game {game}: {player} forfeited: {cause}"));
        } else if self.0 == Self::MOST_TOLD + 1 {
            notice("There are more forfeits, which are counted but not told.");
        }
    }
}
