//! The command line: the `commands`, the `options` and the `console` that they share, and exit codes.

mod commands;
mod console;
mod options;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind};

use crate::players::bot::end_all_bots;
use crate::text::printable;
use commands::{Cli, undash};
use console::notice;
use options::{BoardArgs, Usage};

const WRONG_USAGE: u8 = 2;

pub fn run() -> ExitCode {
    let result = match Cli::try_parse_from(arguments()) {
        Ok(cli) => cli.run(),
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
        notice(format_args!("error: {error:#}{}", BoardArgs::remedy(&error)));
        if error.is::<Usage>() { WRONG_USAGE.into() } else { ExitCode::FAILURE }
    })
}

/// Tournament managers find a brain by its file's name, and give it no arguments.
fn arguments() -> Vec<OsString> {
    let mut arguments = Vec::from_iter(std::env::args_os());
    undash(&mut arguments);
    let name = arguments.first().and_then(|path| Path::new(path).file_name());
    let is_brain =
        name.is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"));
    if is_brain && arguments.get(1).is_none_or(|first| first.to_string_lossy().starts_with('-')) {
        arguments.insert(1, "brain".into());
    }
    arguments
}
