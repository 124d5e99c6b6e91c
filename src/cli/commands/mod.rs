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

/// Play tic-tac-toe in the terminal. Without a command, this opens the full-screen game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "Examples:
  tictactoe                            Open the welcome screen
  tictactoe --o expert --board 15      Play five in a row against the expert
  tictactoe --ultimate --o medium      Play on nine small boards at once
  tictactoe --games 1000 --speed fast  Watch the computer play 1000 games")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: play::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a game that a friend on another machine can join.
    ///
    /// The screen shows a command with a code in it. Your friend types that command to join you.
    #[command(after_help = "Examples:
  tictactoe host             Invite a friend to play on 3x3
  tictactoe host --ultimate  Invite a friend to play ultimate")]
    Host(remote::HostArgs),

    /// Join a game that a friend has started with `tictactoe host`.
    #[command(after_help = "Examples:
  tictactoe join 482-718-305                          Join a friend on your own network
  tictactoe join 192.168.1.23/482-718-305 --name Zoe  Join at an address, and give your name")]
    Join(remote::JoinArgs),

    /// Play one game as questions and answers, which suits a screen reader or a script.
    ///
    /// The game asks for the row and the column of each move. Rows count from 1 at the top, and
    /// columns from 1 at the left.
    #[command(after_help = "Examples:
  tictactoe classic             Take turns with a friend
  tictactoe classic --o medium  Play X against the computer")]
    Classic(classic::Args),

    /// Have the computer play many games against itself, and print the results.
    #[command(after_help = "Examples:
  tictactoe simulate --games 1000000 --summary            Count the results of random play
  tictactoe simulate --x expert --format csv > games.csv  Save the games for a spreadsheet")]
    Simulate(simulate::Args),

    /// Find the best move in a position.
    ///
    /// For each free cell, this shows whether playing there wins, draws or loses if both sides play
    /// their best from then on. The best moves have a star. On a large board, the result of most
    /// moves is unknown.
    #[command(after_help = "Examples:
  tictactoe analyze ..o/.x./...                    Find the best move on this board
  tictactoe analyze --board 15 --moves h8i9j10     Find the best move after these moves
  tictactoe analyze --format json < positions.txt  Analyze every position in a file")]
    Analyze(analyze::Args),

    /// Show the mistakes in a game, and the moves that would have been better.
    #[command(after_help = "Examples:
  tictactoe review                                   Review your last game
  tictactoe review game.psq --format sgf > game.sgf  Write a game with its mistakes as comments
  tictactoe review --board 15 --moves h8i9j10        Review a list of moves")]
    Review(review::Args),

    /// Print a worksheet of puzzles, with the answers on a page of their own.
    #[command(after_help = "Examples:
  tictactoe puzzles --seed 1                        Print the same ten puzzles each time
  tictactoe puzzles --board 15 --plies 7 --count 5  Print five puzzles for five in a row")]
    Puzzles(puzzles::Args),

    /// Compare computer players by having each one play all the others.
    ///
    /// The two players of each pair swap sides after every game. The table of results has the best
    /// player first.
    #[command(after_help = "Examples:
  tictactoe match easy medium hard expert         Compare four levels
  tictactoe match expert \"bot:python3 my_bot.py\"  Play your program against the expert")]
    Match(tournament::Args),

    /// Test whether a computer player is perfect, or grade the programs of a class.
    ///
    /// This tries every possible way of playing against each player, on a board of up to 16 cells.
    /// A player is perfect if it never gives away a win or a draw. The exit code is 0 if every
    /// player is perfect, and 1 otherwise.
    #[command(after_help = "Examples:
  tictactoe check medium                        See where the level medium goes wrong
  tictactoe check \"bot:python3 my_bot.py\"       Test your own program
  tictactoe check --all --with python3 class/*  Grade every file or folder in class")]
    Check(check::Args),

    /// Act as a player for another program that runs a tournament.
    ///
    /// The other program sends its requests to standard input, and reads the moves from standard
    /// output. Both use the protocol of Gomocup, a tournament for programs that play five in a row.
    /// With --ultimate, they use that of the programming site CodinGame.
    #[command(after_help = "Example:
  tictactoe brain --level hard  Answer another program's requests at the level hard")]
    Brain(brain::Args),

    /// Count the wins, losses and draws in your saved games.
    ///
    /// There is a row for each board and pair of players. Games that were played with help, such as
    /// tips or undo, are called assisted and have rows of their own.
    #[command(after_help = "Examples:
  tictactoe stats                Print a table of your results
  tictactoe stats --format json  Print the same numbers for a program to read")]
    Stats(stats::Args),

    /// Print a script that lets your shell complete commands and options when you press Tab.
    #[command(after_help = "Example:
  tictactoe completions bash > tictactoe.bash")]
    Completions {
        /// Write the script for this shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },

    /// Print the manual page, in the format that the program `man` reads.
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
