//! Running the program with pipes for its three streams.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// The arguments are split at spaces.
pub fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tictactoe"));
    command.args(args.split_whitespace()).env_remove("TICTACTOE_HISTORY");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(args: &str) -> Run {
    feed(args, "")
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
