//! Running the program with pipes for its three streams.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Environment variables whose names begin with one of these change what the program or a Python bot
/// prints or does, so neither inherits them.
const UNINHERITED_VARIABLES: [&str; 7] =
    ["TICTACTOE_", "PYTHON", "NO_COLOR", "FORCE_COLOR", "CLICOLOR", "COLUMNS", "RUST_"];

/// Returns a command that runs the program. The arguments are split at spaces.
pub fn command(args: &str) -> Command {
    let mut command = piped(env!("CARGO_BIN_EXE_tictactoe"));
    command.args(args.split_whitespace());
    command
}

/// Returns a command with pipes for its three streams, and without the settings of whoever runs the
/// tests.
fn piped(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    for (name, _) in std::env::vars_os() {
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

/// Starts a command that the test will send a signal to. Only its arguments and its folder are kept.
#[cfg(unix)]
pub fn spawn_with_default_signals(command: &Command) -> std::process::Child {
    let [python, launcher_args @ ..] = crate::signals::DEFAULT_SIGNALS_LAUNCHER;
    let mut launcher = piped(python);
    launcher.args(launcher_args).arg(command.get_program()).args(command.get_args());
    if let Some(folder) = command.get_current_dir() {
        launcher.current_dir(folder);
    }
    launcher.spawn().unwrap()
}

pub fn run(args: &str) -> Run {
    feed(args, "")
}

/// Runs the program with a path, which may contain spaces, as its last argument.
pub fn run_on_file(args: &str, file: impl AsRef<Path>) -> Run {
    finish(command(args).arg(file.as_ref()), b"")
}

pub fn feed(args: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(args), input.as_ref())
}

pub fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: code(output.status), out, err }
}

impl Run {
    /// Standard output, from a run that had nothing to complain of.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.code, self.err.as_str()), (0, ""));
        self.out
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn fails(&self, code: i32, cause: &str) {
        assert!(self.code == code && self.err.contains(cause), "exit {}: {}", self.code, self.err);
    }
}

/// A text as other editors and systems would have saved it.
pub fn resaved(text: &str) -> [String; 6] {
    [
        text.replace('\n', "\r"),
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        format!("\n{}", text.replace('\n', "\n\n")),
        text.replace('\n', " \t\n  "),
        text.trim_end().into(),
    ]
}

#[cfg(unix)]
pub fn signal(child: &std::process::Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

/// As a shell reports it.
pub fn code(status: std::process::ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap()
}
