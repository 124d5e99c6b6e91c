//! Running the program with pipes for its three streams.
//!
//! Wherever a function takes `args`, they are split at spaces.

use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tictactoe");

/// The exit code for a job that could not be done, and from `check` for a player that is not perfect.
pub const FAILURE: i32 = 1;
/// The exit code for arguments that make no sense.
pub const WRONG_USAGE: i32 = 2;

/// Environment variables whose names begin with one of these change what the program or a Python bot
/// prints or does, so neither inherits them.
const UNINHERITED_VARIABLES: [&str; 7] =
    ["TICTACTOE_", "PYTHON", "NO_COLOR", "FORCE_COLOR", "CLICOLOR", "COLUMNS", "RUST_"];

/// What a run of the program printed, and how it ended.
pub struct Run {
    /// The exit code, as a shell reports it.
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Asserts that the run succeeded with nothing on standard error, and returns its standard output.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.stderr, "");
        assert_eq!(self.exit_code, 0);
        self.stdout
    }

    /// Asserts that the run ended with this exit code, and that its message contains `cause`.
    #[track_caller]
    pub fn assert_fails(&self, exit_code: i32, cause: &str) {
        assert_eq!(self.exit_code, exit_code, "{}", self.stderr);
        assert_contains(&self.stderr, cause);
    }

    /// Returns each line of the standard output as JSON.
    pub fn json_lines(&self) -> Vec<Value> {
        parse_json_lines(&self.stdout)
    }

    /// Returns the first line of the standard output as JSON.
    pub fn first_json(&self) -> Value {
        self.json_lines().remove(0)
    }
}

/// Runs the program with empty input.
pub fn run(args: &str) -> Run {
    run_command(&mut command(args))
}

pub fn run_with_input(args: &str, input: impl AsRef<[u8]>) -> Run {
    run_command_with_input(&mut command(args), input.as_ref())
}

/// Runs the program with a path, which may contain spaces, as its last argument.
pub fn run_on_file(args: &str, file: impl AsRef<Path>) -> Run {
    run_command(command(args).arg(file.as_ref()))
}

/// Returns a command that runs the program, for a test that needs to add to it or to start it itself.
pub fn command(args: &str) -> Command {
    let mut command = piped_command(PROGRAM);
    command.args(args.split_whitespace());
    command
}

/// Returns a command with pipes for its three streams, and without the settings of whoever runs the
/// tests.
pub fn piped_command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

    for (name, _value) in std::env::vars_os() {
        let text = name.to_string_lossy();
        let is_setting = UNINHERITED_VARIABLES.iter().any(|start| text.starts_with(start));
        // Some installations of Python cannot start without PYTHONHOME.
        if is_setting && name != "PYTHONHOME" {
            command.env_remove(name);
        }
    }
    // A test that names no history must not reach the real one.
    command.env("TICTACTOE_HISTORY", concat!(env!("CARGO_TARGET_TMPDIR"), "/unnamed.jsonl"));
    command
}

/// Runs a command to its end, with empty input.
pub fn run_command(command: &mut Command) -> Run {
    run_command_with_input(command, b"")
}

pub fn run_command_with_input(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();

    // The input is written by another thread, so that neither pipe can fill up and block the other.
    let output = thread::scope(|scope| {
        scope.spawn(move || {
            // The program may stop reading early, which is no failure.
            stdin.write_all(input).ok();
        });
        child.wait_with_output().unwrap()
    });
    Run {
        exit_code: shell_exit_code(output.status),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Returns the exit code as a shell reports it, which for death by a signal is 128 plus its number.
pub fn shell_exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap()
}

pub fn parse_json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "did not expect {part:?} in\n{text}");
}

/// Returns a text in each of the ways in which other editors and systems might have saved it.
pub fn resaved_variants(text: &str) -> [String; 6] {
    let with_cr = text.replace('\n', "\r");
    let with_crlf = text.replace('\n', "\r\n");
    let with_byte_order_mark = format!("\u{feff}{text}");
    let with_empty_lines = format!("\n{}", text.replace('\n', "\n\n"));
    let with_stray_spaces = text.replace('\n', " \t\n  ");
    let without_last_newline = text.trim_end().to_owned();
    [
        with_cr,
        with_crlf,
        with_byte_order_mark,
        with_empty_lines,
        with_stray_spaces,
        without_last_newline,
    ]
}
