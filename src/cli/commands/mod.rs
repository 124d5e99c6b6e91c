//! This module lists the commands and runs the one that was chosen.
//!
//! The help, the completions and the manual page are all made from these definitions, so the doc
//! comments on clap's structs, fields and variants are text that the user sees.

mod analyze;
mod brain;
mod check;
mod classic;
mod manual;
mod play;
mod puzzles;
mod remote;
mod review;
mod simulate;
mod stats;
mod tournament;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

pub use analyze::replace_dashes_in_positions;

/// Tic-tac-toe in the terminal. With no command, it opens the full-screen game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "Examples:
  tictactoe                            Open the welcome screen
  tictactoe --o expert --board 15      Five in a row against the expert
  tictactoe --ultimate --o medium      Nine boards in one
  tictactoe --games 1000 --speed fast  Watch the score settle")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: play::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// Wait for a friend on another machine, and show the line that they type
    #[command(after_help = "Examples:
  tictactoe host
  tictactoe host --ultimate")]
    Host(remote::HostArgs),

    /// Join a friend's game
    #[command(after_help = "Examples:
  tictactoe join 482-718-305
  tictactoe join 192.168.1.23/482-718-305 --name Zoe")]
    Join(remote::JoinArgs),

    /// Play one game, line by line
    #[command(after_help = "Examples:
  tictactoe classic             Two people take turns
  tictactoe classic --o medium  Play X against the computer")]
    Classic(classic::Args),

    /// Play games between computer players, as text or data
    #[command(after_help = "Examples:
  tictactoe simulate --games 1000000 --summary
  tictactoe simulate --x expert --games 500 --format csv > games.csv")]
    Simulate(simulate::Args),

    /// Give the value of every move in a position
    #[command(after_help = "Examples:
  tictactoe analyze ..o/.x./...
  tictactoe analyze --board 15 --moves h8i9j10
  tictactoe analyze --format json < positions.txt")]
    Analyze(analyze::Args),

    /// Go through a game and its mistakes
    #[command(after_help = "Examples:
  tictactoe review                                   Your last game
  tictactoe review game.psq --format sgf > game.sgf
  tictactoe review --board 15 --moves h8i9j10")]
    Review(review::Args),

    /// Print puzzles and their answers
    #[command(after_help = "Examples:
  tictactoe puzzles --seed 1
  tictactoe puzzles --board 15 --plies 7 --count 5")]
    Puzzles(puzzles::Args),

    /// Play every player against every other, and print the table
    #[command(after_help = "Examples:
  tictactoe match easy medium hard expert
  tictactoe match expert \"bot:python3 my_bot.py\" --save games.jsonl")]
    Match(tournament::Args),

    /// Try every line of play against a player; exit 0 if it is perfect
    #[command(after_help = "Examples:
  tictactoe check medium
  tictactoe check \"bot:python3 my_bot.py\"")]
    Check(check::Args),

    /// Play for a tournament manager, by the Gomocup protocol or, in ultimate, CodinGame's
    #[command(after_help = "Example:
  tictactoe brain --level hard")]
    Brain(brain::Args),

    /// Print the saved record
    #[command(after_help = "Examples:
  tictactoe stats
  tictactoe stats --format json")]
    Stats(stats::Args),

    /// Print a shell's completion script
    #[command(after_help = "Example:
  tictactoe completions bash > tictactoe.bash")]
    Completions {
        /// The shell to write for
        #[arg(ignore_case = true)]
        shell: Shell,
    },

    /// Print the manual page
    #[command(after_help = "Example:
  tictactoe man > tictactoe.1")]
    Man,
}

impl Cli {
    /// Runs the command that was chosen, or the full-screen game if none was, and returns the exit code.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Some(command) = self.command else {
            return play::run(&self.play);
        };

        match command {
            // These commands choose their own exit code.
            Command::Host(args) => return remote::host(&args),
            Command::Join(args) => return remote::join(&args),
            Command::Analyze(args) => return analyze::run(&args),
            Command::Review(args) => return review::run(&args),
            Command::Check(args) => return check::run(&args),

            // These commands succeed unless they return an error.
            Command::Brain(args) => brain::run(&args)?,
            Command::Match(args) => tournament::run(&args)?,
            Command::Classic(args) => classic::run(&args)?,
            Command::Puzzles(args) => puzzles::run(&args)?,
            Command::Simulate(args) => simulate::run(&args)?,
            Command::Stats(args) => stats::run(&args)?,
            Command::Completions { shell } => print_completions(shell)?,
            Command::Man => manual::write(&mut io::stdout(), Self::command())?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn print_completions(shell: Shell) -> io::Result<()> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    io::stdout().write_all(&script)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the words of the command in one line of a help's examples. The explanation, which
    /// follows two spaces, and any redirection are left out.
    fn words_of_example(example: &str) -> Vec<String> {
        let without_explanation = example.trim().split("  ").next().unwrap();
        let without_redirection = without_explanation.split(['<', '>']).next().unwrap();
        shell_words::split(without_redirection).unwrap()
    }

    #[test]
    fn the_definitions_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn every_help_has_examples_that_parse() {
        let program = Cli::command();
        for command in program.get_subcommands().chain([&program]) {
            let after_help = command.get_after_help().unwrap().to_string();
            // The first line is the heading.
            let examples: Vec<&str> = after_help.lines().skip(1).collect();
            assert!(!examples.is_empty());

            for example in examples {
                let parsed = Cli::try_parse_from(words_of_example(example));
                assert!(parsed.is_ok(), "{example}");
            }
        }
    }
}
