//! This module defines the options of `match` and `check`, which each take a list of players.
//!
//! A *level* is one of the built-in computer players, from `random` to `expert`. A *bot* is another
//! program that plays a side. A *hand-in* is the folder of one student.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{bail, ensure};
use itertools::Itertools;

use super::hand_in::is_left_by_a_tool;
use super::player_file::PlayerFileSearch;
use super::with_command::WithCommand;
use super::{BotArgs, PlayerArg, TimeLimits, UsageError};
use crate::cli::console::print_notice;
use crate::game::Rules;
use crate::players::Player;
use crate::players::bot::Bot;
use crate::text::printable;

/// Python or Node can run a folder that has one of these files, although they run no other folder.
const FILES_THAT_MAKE_A_FOLDER_RUN: [&str; 2] = ["__main__.py", "index.js"];

/// An `Entrant` is one of the players that were listed for `match` or `check`.
#[derive(Clone)]
pub struct Entrant {
    /// The output calls the player by this name, which is safe to print.
    pub name: String,
    pub player: Player,
}

#[derive(clap::Args)]
pub struct EntrantArgs {
    /// Run each PLAYER that is a file with this command, such as python3. The file is added as the
    /// command's last word. For a student's folder, the player's file is looked for inside it
    #[arg(long, value_name = "COMMAND")]
    with: Option<String>,
    #[command(flatten)]
    bots: BotArgs,
}

impl EntrantArgs {
    /// Returns an entrant for each of the arguments, which name levels, bots, files or folders. A bot gets
    /// `default_limits` unless `--move-time` was given.
    pub fn resolve(
        &self,
        arguments: &[OsString],
        rules: Rules,
        default_limits: TimeLimits,
    ) -> anyhow::Result<Vec<Entrant>> {
        let resolver = Resolver { bots: &self.bots, rules, default_limits };
        let Some(command) = &self.with else {
            return arguments.iter().map(|argument| resolver.named_player(argument)).collect();
        };
        resolver.class(arguments, &WithCommand::parse(command)?)
    }
}

/// A `Resolver` holds what is needed to turn arguments into entrants.
struct Resolver<'a> {
    bots: &'a BotArgs,
    rules: Rules,
    default_limits: TimeLimits,
}

impl Resolver<'_> {
    /// Returns the entrant for an argument that must name a level or a bot.
    fn named_player(&self, argument: &OsStr) -> anyhow::Result<Entrant> {
        let Some(name) = argument.to_str() else {
            bail!(UsageError(format!("{} is not valid UTF-8", shown(Path::new(argument)))));
        };
        if let Err(refusal) = PlayerArg::parse_computer(name) {
            let name = printable(name);
            bail!(UsageError(format!(
                "{name}: {refusal}. To use a file or a folder as a player, add --with and the \
                 command that runs it, as in --with python3"
            )));
        }
        let player = self.bots.player_with_limits(name, self.default_limits)?;
        Ok(Entrant { name: player.to_string(), player })
    }

    /// Returns the entrants for arguments that may also be files and folders, which `command` runs.
    fn class(&self, arguments: &[OsString], command: &WithCommand) -> anyhow::Result<Vec<Entrant>> {
        let paths = arguments.iter().filter(|argument| !names_a_player(argument)).map(Path::new);
        let folders: Vec<&Path> = paths
            .filter(|path| is_folder_or_broken_link(path) && !is_left_by_a_tool(path))
            .collect();
        let hand_ins = self.folders_to_search(&folders, command);
        let search = PlayerFileSearch::for_command(&command.words);

        let mut entrants = Vec::new();
        for argument in arguments {
            let path = Path::new(argument);
            if names_a_player(argument) {
                entrants.push(self.named_player(argument)?);
            } else if hand_ins.contains(&path) {
                let name = student_name(path, &hand_ins);
                let player = self.player_in_hand_in(path, &name, command, &search)?;
                entrants.push(Entrant { name, player });
            } else if path.is_dir() && is_left_by_a_tool(path) {
                print_notice(format_args!(
                    "{} is skipped, because it was made by a tool and is not a student's folder.",
                    shown(path)
                ));
            } else {
                entrants.push(self.path_as_given(path, command)?);
            }
        }
        ensure!(!entrants.is_empty(), "no player is left, because every folder was skipped");
        Ok(entrants)
    }

    /// Returns the folders in which a player's file must be looked for. The others are those that the
    /// command runs as they are, as a teacher's own script may. Only a trial can show that.
    fn folders_to_search<'a>(&self, folders: &[&'a Path], command: &WithCommand) -> Vec<&'a Path> {
        let mut to_search = Vec::new();
        for &folder in folders {
            let invocation = command.run_here(folder);
            if !self.bots.answers_as_a_bot(invocation, self.rules, self.default_limits) {
                to_search.push(folder);
                continue;
            }

            let runs_by_itself =
                FILES_THAT_MAKE_A_FOLDER_RUN.iter().any(|file| folder.join(file).exists());
            if !runs_by_itself {
                // The command is made for folders, so any that failed have a fault of their own.
                return folders.iter().copied().filter(|folder| !folder.is_dir()).collect();
            }
        }
        to_search
    }

    /// Returns an entrant that is named after `path`, and is a bot that runs `command` on that path.
    fn path_as_given(&self, path: &Path, command: &WithCommand) -> anyhow::Result<Entrant> {
        let name = shown(path);
        ensure!(path.exists(), "{name} is neither a level nor a file or folder that exists");

        let invocation = command.run_here(path);
        let player = self.bots.bot(&command.text_with(path), invocation, self.default_limits)?;
        Ok(Entrant { name, player })
    }

    /// Returns the bot that plays a student's file. If the hand-in has no such file, or several, the bot
    /// forfeits and says so.
    fn player_in_hand_in(
        &self,
        hand_in: &Path,
        student: &str,
        command: &WithCommand,
        search: &PlayerFileSearch,
    ) -> anyhow::Result<Player> {
        let missing_player = |cause: String| {
            Player::Bot(Bot::missing(&command.text_with(hand_in), &printable(&cause)))
        };
        let found = match search.find_in(hand_in) {
            Ok(found) => found,
            Err(problem) => return Ok(missing_player(problem.to_string())),
        };
        if let Some(other_version) = &found.other_version {
            let chosen = shown(&found.path);
            let passed_over = shown(other_version);
            print_notice(format_args!(
                "{student}: {chosen} is used as the player. The folder also has {passed_over}, \
                 which is not used."
            ));
        }

        let file = hand_in.join(&found.path);
        let invocation = command.run_beside(&file)?;
        match self.bots.bot(&command.text_with(&file), invocation, self.default_limits) {
            // With an empty command the student's file is the program, so the fault is not the class's.
            Err(error) if command.words.is_empty() => Ok(missing_player(error.to_string())),
            result => result,
        }
    }
}

fn names_a_player(argument: &OsStr) -> bool {
    argument.to_str().is_some_and(|name| PlayerArg::parse_computer(name).is_ok())
}

fn is_folder_or_broken_link(path: &Path) -> bool {
    let is_broken_link = path.is_symlink() && !path.exists();
    path.is_dir() || is_broken_link
}

/// Returns the name of a hand-in's own folder. If another hand-in has that name too, as each has with
/// `class/*/project0`, it returns the whole path.
fn student_name(hand_in: &Path, all_hand_ins: &[&Path]) -> String {
    let hand_ins_with_this_name =
        all_hand_ins.iter().unique().filter(|other| other.file_name() == hand_in.file_name());
    match hand_in.file_name() {
        Some(name) if hand_ins_with_this_name.count() == 1 => shown(Path::new(name)),
        _ => shown(hand_in),
    }
}

/// Returns a path as text that is safe to print.
fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
