//! Sending signals to the program, and starting it so that they have their usual effect.
//!
//! A process inherits the signals that its parent ignores or blocks. `nohup` ignores SIGHUP, a script's
//! background job ignores SIGINT and SIGQUIT, and `$(...)` at a prompt ignores the signals of job
//! control. A shell cannot undo that, and Rust can only with `unsafe`, so Python does it.

use std::process::{Child, Command};

use portable_pty::CommandBuilder;
use rustix::process::{Pid, Signal, kill_process};

use crate::pipe::piped_command;
use crate::pty::{PROGRAM, Pty};
use crate::python_bots::PYTHON;

/// This Python program puts every signal back to its default, and then becomes the command in its
/// arguments.
const RESET_SIGNALS_AND_EXEC: &str = "
import os, signal, sys
for number in signal.valid_signals():
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, signal.SIG_DFL)
signal.pthread_sigmask(signal.SIG_SETMASK, [])
os.execvp(sys.argv[1], sys.argv[1:])
";

/// Python's arguments for that program. `-I` makes it ignore its settings in the environment.
const LAUNCHER_ARGS: [&str; 3] = ["-I", "-c", RESET_SIGNALS_AND_EXEC];

/// Starts a command with pipes, and with every signal at its default. Only the command's program,
/// arguments and folder are used.
pub fn spawn_with_default_signals(command: &Command) -> Child {
    let mut launcher = piped_command(PYTHON);
    launcher.args(LAUNCHER_ARGS);
    launcher.arg(command.get_program());
    launcher.args(command.get_args());
    if let Some(folder) = command.get_current_dir() {
        launcher.current_dir(folder);
    }
    launcher.spawn().unwrap()
}

/// Starts a script in a pseudo-terminal, with every signal at its default. `shell` is `sh` or `bash`. In
/// the script, `$0` is the path of the program under test.
pub fn start_script(shell: &str, script: &str) -> Pty {
    let mut launcher = CommandBuilder::new(PYTHON);
    launcher.args(LAUNCHER_ARGS);
    launcher.args([shell, "-c", script, PROGRAM]);
    Pty::spawn(launcher)
}

pub fn send_signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}
