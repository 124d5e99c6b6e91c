//! Running the program in a pseudo-terminal, and reading its screen. The benchmark uses it too.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tictactoe");

const HISTORY_VARIABLE: &str = "TICTACTOE_HISTORY";

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    writer: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    child: Running,
    first_modes: String,
    pub parser: vt100::Parser,
    /// All that the program has written.
    pub bytes: Vec<u8>,
}

/// Ends the program when a test fails before it does.
struct Running(Box<dyn Child + Send + Sync>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            self.0.kill().ok();
        }
    }
}

impl Running {
    fn exit_code(&mut self) -> u32 {
        let started = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                // As a shell reports it.
                let is_interrupted =
                    status.signal().is_some_and(|name| name.starts_with("Interrupt"));
                return if is_interrupted { 130 } else { status.exit_code() };
            }
            assert!(started.elapsed() < PATIENCE, "the program did not end");
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Pty {
    /// The program at 80x24, with its arguments split at spaces.
    pub fn start(args: &str) -> Self {
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(args.split_whitespace());
        Self::spawn(command)
    }

    /// Starts the program as [`Self::start`] does, and has it keep its history in this file.
    pub fn start_with_history(args: &str, history: &Path) -> Self {
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(args.split_whitespace());
        command.arg("--history");
        command.arg(history);
        Self::spawn(command)
    }

    pub fn spawn(mut command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_modes = modes(&*pair.master);
        set_environment(&mut command);
        let child = Running(pair.slave.spawn_command(command).unwrap());
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        let (writer, parser) = (pair.master.take_writer().unwrap(), vt100::Parser::default());
        Self { master: pair.master, writer, output, child, first_modes, parser, bytes: Vec::new() }
    }

    pub fn pid(&self) -> u32 {
        self.child.0.process_id().unwrap()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.writer.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).unwrap();
        self
    }

    pub fn kill(&mut self) {
        self.signal(Signal::KILL).child.exit_code();
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        if let (Ok(rows), Ok(cols)) = (rows.try_into(), cols.try_into()) {
            self.parser.screen_mut().set_size(rows, cols);
        }
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Takes in the next piece of output, if one comes in time.
    pub fn read(&mut self, within: Duration) -> Result<(), RecvTimeoutError> {
        let bytes = self.output.recv_timeout(within)?;
        self.parser.process(&bytes);
        self.bytes.extend(bytes);
        Ok(())
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) -> &mut Self {
        let started = Instant::now();
        while !done(self) {
            let read = self.read(PATIENCE).is_ok();
            assert!(
                read && started.elapsed() < PATIENCE,
                "waited for {what:?} in\n{}",
                self.text()
            );
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| pty.text().contains(text))
    }

    /// Waits until the screen shows one of two texts.
    #[track_caller]
    pub fn sees_either(&mut self, one: &str, other: &str) -> &mut Self {
        self.until(one, |pty| pty.text().contains(one) || pty.text().contains(other))
    }

    pub fn screen_is_restored(&self) -> bool {
        let screen = self.parser.screen();
        let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste() || mouse)
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit code.
    #[track_caller]
    pub fn ends(&mut self) -> u32 {
        let code = self.child.exit_code();
        while self.read(PATIENCE).is_ok() {}
        assert!(self.screen_is_restored());
        assert_eq!(modes(&*self.master), self.first_modes);
        code
    }

    /// Closes the terminal, and gives the exit code. `key` must make the program write something:
    /// only then does the reading thread let go of its end.
    pub fn hang_up(self, key: &str) -> u32 {
        let Self { master, mut writer, output, mut child, .. } = self;
        drop(output);
        writer.write_all(key.as_bytes()).unwrap();
        drop((master, writer));
        child.exit_code()
    }
}

/// Gives a command the same surroundings on every machine, apart from the variables that it sets itself.
fn set_environment(command: &mut CommandBuilder) {
    const SCRATCH_FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

    // The command's own folder would be the home folder, which need not exist.
    command.cwd(SCRATCH_FOLDER);
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    command.env("TZ", "UTC");
    for name in ["NO_COLOR", "CLICOLOR_FORCE", "COLUMNS", "LINES", "ENV", "BASH_ENV", "SHELLOPTS"] {
        command.env_remove(name);
    }

    // A test that names no history must not reach the real one.
    let names_a_history = command.iter_extra_env_as_str().any(|(name, _)| name == HISTORY_VARIABLE);
    if !names_a_history {
        command.env(HISTORY_VARIABLE, format!("{SCRATCH_FOLDER}/unnamed.jsonl"));
    }
}

/// The flags and the 17 control characters that Linux has. musl leaves the rest of their list unset.
fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    let flags = (modes.input_flags, modes.output_flags, modes.control_flags, modes.local_flags);
    format!("{flags:?} {:?}", &modes.control_chars[..17])
}
