//! Making bots out of a few lines of Python, and running the program with them.

use std::process::Command;

use crate::pipe::{Run, command, run_command};
use crate::retry::retry_until;

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Returns the player name of `examples/bot.py`, which plays the free cell nearest the middle.
pub fn example_bot() -> String {
    format!("bot:{PYTHON} examples/bot.py")
}

/// Returns the player name of a bot that runs this Python program.
pub fn python_bot(program: &str) -> String {
    // A quote is written with no backslash, because that escapes nothing on Windows.
    let quoted = program.replace('\'', r#"'"'"'"#);
    format!("bot:{PYTHON} -c '{quoted}'")
}

/// Returns the player name of a bot that answers `START` with `OK`, and then runs this Python code. The code
/// begins on line 3 of the program, and `os`, `sys` and `time` are imported.
pub fn bot_that_starts_and_then(code: &str) -> String {
    python_bot(&format!("import os, sys, time\ninput(); print('OK', flush=True)\n{code}"))
}

/// Returns the player name of a bot that starts well, and crashes before its first move.
pub fn crashing_bot() -> String {
    bot_that_starts_and_then("1 / 0")
}

/// Returns a command that runs the program. Each word `BOT` in the arguments stands for the bot.
pub fn command_with_bot(args: &str, bot: &str) -> Command {
    let mut command = command("");
    for word in args.split_whitespace() {
        command.arg(if word == "BOT" { bot } else { word });
    }
    allow_ample_time(&mut command);
    command
}

/// Runs the program. Each word `BOT` in the arguments stands for the bot.
pub fn run_with_bot(args: &str, bot: &str) -> Run {
    run_command(&mut command_with_bot(args, bot))
}

/// Gives the bots ten minutes to start and to move, unless the test sets a time of its own. So none
/// is late because the machine is busy.
pub fn allow_ample_time(command: &mut Command) {
    let sets_a_time = command.get_args().any(|word| word == "--move-time");
    if !sets_a_time {
        command.args(["--move-time", "600000"]);
    }
}

/// Runs the program again for as long as a bot does not start in time. A short `--move-time` leaves a bot
/// five seconds to start, which a busy machine can use up.
pub fn retry_if_bot_starts_late(run_program: impl Fn() -> Run) -> Run {
    const LATE_START: &str = "no answer to START";

    retry_until(run_program, |run| {
        !run.stdout.contains(LATE_START) && !run.stderr.contains(LATE_START)
    })
}
