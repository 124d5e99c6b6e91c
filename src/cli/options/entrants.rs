//! This module defines the options of `match` and `check`, which each take a list of players.
//!
//! A *level* is one of the built-in computer players, from `random` to `expert`. A *bot* is another
//! program that plays a side.

use std::path::Path;

use anyhow::{bail, ensure};

use super::{BotArgs, PlayerArg, TimeLimits, UsageError};
use crate::players::Player;
use crate::text::printable;

/// An `Entrant` is one of the players that were listed for `match` or `check`.
#[derive(Clone)]
pub struct Entrant {
    /// The output calls the player by this name, which is safe to print.
    pub name: String,
    pub player: Player,
}

#[derive(clap::Args)]
pub struct EntrantArgs {
    /// Run each PLAYER that is a file as this command, with the file as its last word
    #[arg(long, value_name = "COMMAND")]
    with: Option<String>,
    #[command(flatten)]
    bots: BotArgs,
}

impl EntrantArgs {
    /// Returns an entrant for each of the arguments, which name levels, bots or files. A bot gets
    /// `default_limits` unless `--move-time` was given.
    pub fn resolve(
        &self,
        arguments: &[String],
        default_limits: TimeLimits,
    ) -> anyhow::Result<Vec<Entrant>> {
        arguments.iter().map(|argument| self.resolve_one(argument, default_limits)).collect()
    }

    fn resolve_one(&self, argument: &str, default_limits: TimeLimits) -> anyhow::Result<Entrant> {
        match PlayerArg::parse_computer(argument) {
            Ok(_) => {
                let player = self.bots.player_with_limits(argument, default_limits)?;
                Ok(Entrant { name: player.to_string(), player })
            }
            Err(refusal) => {
                let Some(command) = &self.with else {
                    let name = printable(argument);
                    bail!(UsageError(format!(
                        "{name}: {refusal}, or a file if --with gives the command that runs it"
                    )));
                };
                self.resolve_file(argument, command, default_limits)
            }
        }
    }

    /// Returns an entrant that is named after `file`, and is a bot that runs `command` on that file.
    fn resolve_file(
        &self,
        file: &str,
        command: &str,
        default_limits: TimeLimits,
    ) -> anyhow::Result<Entrant> {
        let name = printable(file);
        ensure!(Path::new(file).exists(), "{name} is neither a level nor a file");

        let bot_name = format!("bot:{command} {}", quote_without_backslashes(file));
        let player = self.bots.player_with_limits(&bot_name, default_limits)?;
        Ok(Entrant { name, player })
    }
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
