//! This module reads the command line, runs the command that it names, and chooses the exit code.
//!
//! Each command is a module of `commands`. They share the `options`, the `console` for line-based
//! input and output, and `full_screen`, which opens the full-screen game.

mod commands;
mod console;
mod full_screen;
mod options;

use std::env;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind};

use crate::players::bot::end_all_bots;
use crate::text::printable;
use commands::{Cli, replace_dashes_in_positions};
use console::print_notice;
use options::{UsageError, board_option_hint};

/// The program exits with this code when its arguments are wrong.
const WRONG_USAGE: u8 = 2;

/// Runs the program with the arguments of this process, and returns its exit code.
pub fn run() -> ExitCode {
    let result = match Cli::try_parse_from(adjusted_arguments()) {
        Ok(cli) => cli.run(),
        Err(error) if error.use_stderr() => return report_parse_error(&error),
        Err(help) => print_help(&help),
    };

    end_all_bots();

    match result {
        Ok(exit_code) => exit_code,
        Err(error) => report_command_error(&error),
    }
}

/// Returns the arguments of this process, adjusted so that clap reads them as they were meant.
fn adjusted_arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = env::args_os().collect();
    replace_dashes_in_positions(&mut arguments);

    if is_named_as_gomocup_engine(&arguments) && !names_a_command(&arguments) {
        arguments.insert(1, "brain".into());
    }
    arguments
}

/// Returns whether the name of the program's file begins with `pbrain-`. Tournament managers find an
/// engine by that name and give it no arguments, so such a copy runs `brain` without being told to.
fn is_named_as_gomocup_engine(arguments: &[OsString]) -> bool {
    let Some(program_path) = arguments.first() else {
        return false;
    };
    let Some(file_name) = Path::new(program_path).file_name() else {
        return false;
    };
    file_name.to_string_lossy().to_lowercase().starts_with("pbrain-")
}

/// Returns whether the program's name is followed by a word that is not an option.
fn names_a_command(arguments: &[OsString]) -> bool {
    match arguments.get(1) {
        Some(word) => !word.to_string_lossy().starts_with('-'),
        None => false,
    }
}

/// Prints the text of `--help` or `--version`, which clap hands over as an error.
fn print_help(help: &clap::Error) -> anyhow::Result<ExitCode> {
    help.print()?;
    Ok(ExitCode::SUCCESS)
}

/// Prints why clap refused the arguments, and returns the exit code.
fn report_parse_error(error: &clap::Error) -> ExitCode {
    // clap quotes the offending argument as it came, control characters and all.
    for line in error.to_string().lines() {
        print_notice(printable(line));
    }

    let is_conflict = error.kind() == ErrorKind::ArgumentConflict;
    let involves_a_command = error.get(ContextKind::InvalidSubcommand).is_some();
    if is_conflict && involves_a_command {
        print_notice("A command's options go after its name, as in `tictactoe classic --board 4`.");
    }
    ExitCode::from(WRONG_USAGE)
}

/// Prints why a command failed, and returns the exit code.
fn report_command_error(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` closes the pipe once it has all that it wants, which is no failure.
    if is_broken_pipe(error) {
        return ExitCode::SUCCESS;
    }

    let hint = board_option_hint(error);
    print_notice(format_args!("error: {error:#}{hint}"));

    if error.is::<UsageError>() { ExitCode::from(WRONG_USAGE) } else { ExitCode::FAILURE }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let io_error = error.downcast_ref::<io::Error>();
    io_error.is_some_and(|io_error| io_error.kind() == io::ErrorKind::BrokenPipe)
}
