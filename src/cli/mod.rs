//! The command line: its arguments, one file for each command, and the exit codes.

mod analyze;
mod args;
mod brain;
mod check;
mod classic;
mod console;
mod dialogue;
mod grid;
mod manual;
mod options;
mod play;
mod players;
mod progress;
mod puzzles;
mod review;
mod simulate;
mod stats;
mod table;
mod tournament;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};

use crate::players::bot::end_all_bots;
use crate::text::printable;
use args::{Cli, Command};
use console::notice;
use options::Usage;

const WRONG_USAGE: u8 = 2;

pub fn run() -> ExitCode {
    let result = match Cli::try_parse_from(arguments()) {
        Ok(cli) => dispatch(cli),
        Err(error) if error.use_stderr() => {
            // clap quotes the offending argument as it came, control characters and all.
            error.to_string().lines().for_each(|line| notice(printable(line)));
            if error.kind() == ErrorKind::ArgumentConflict
                && error.get(ContextKind::InvalidSubcommand).is_some()
            {
                notice("A command's options go after its name.");
            }
            return WRONG_USAGE.into();
        }
        Err(help) => help.print().map(|()| ExitCode::SUCCESS).map_err(Into::into),
    };
    end_all_bots();
    result.unwrap_or_else(|error| {
        let cause = error.downcast_ref::<io::Error>();
        if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        notice(format_args!("error: {error:#}"));
        if error.is::<Usage>() { WRONG_USAGE.into() } else { ExitCode::FAILURE }
    })
}

/// Tournament managers find a brain by its file's name, and give it no arguments.
fn arguments() -> Vec<OsString> {
    let mut arguments = Vec::from_iter(std::env::args_os().map(analyze::undash));
    let name = arguments.first().and_then(|path| Path::new(path).file_name());
    let is_brain =
        name.is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"));
    if is_brain && arguments.get(1).is_none_or(|first| first.to_string_lossy().starts_with('-')) {
        arguments.insert(1, "brain".into());
    }
    arguments
}

fn dispatch(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        None => return play::run(&cli.play),
        Some(Command::Analyze(args)) => return analyze::run(&args),
        Some(Command::Review(args)) => return review::run(&args),
        Some(Command::Check(args)) => return check::run(&args),
        Some(Command::Brain(args)) => brain::run(&args)?,
        Some(Command::Match(args)) => tournament::run(&args)?,
        Some(Command::Classic(args)) => classic::run(&args)?,
        Some(Command::Puzzles(args)) => puzzles::run(&args)?,
        Some(Command::Simulate(args)) => simulate::run(&args)?,
        Some(Command::Stats(args)) => stats::run(&args)?,
        Some(Command::Completions { shell }) => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut Cli::command(),
                env!("CARGO_PKG_NAME"),
                &mut script,
            );
            io::stdout().write_all(&script)?;
        }
        Some(Command::Man) => manual::write(Cli::command(), &mut io::stdout())?,
    }
    Ok(ExitCode::SUCCESS)
}
