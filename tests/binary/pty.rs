//! Running the program in a pseudo-terminal, and reading its screen.
//!
//! The benchmark includes this file too, so it uses no other module of the tests.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tictactoe");
pub const HISTORY_VARIABLE: &str = "TICTACTOE_HISTORY";
/// The exit code that a shell reports after Ctrl-C.
pub const INTERRUPTED: u32 = 130;

/// The longest wait for anything. Only a test that is failing waits this long.
const TIMEOUT: Duration = Duration::from_secs(120);

/// A program that is running in a pseudo-terminal of 80x24.
pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    /// The pieces of the program's output that [`Self::read`] has not taken in yet.
    unread_output: Receiver<Vec<u8>>,
    child: ChildGuard,
    /// The terminal's modes before the program started.
    original_modes: String,
    /// The terminal emulator, whose screen shows all the output that has been taken in.
    pub parser: vt100::Parser,
    /// All the output that has been taken in.
    pub bytes: Vec<u8>,
}

impl Pty {
    /// Starts the program under test. The arguments are split at spaces.
    pub fn start(args: &str) -> Self {
        Self::spawn(program_command(args))
    }

    /// Starts the program under test, and gives it a file for its history with `--history`.
    pub fn start_with_history(args: &str, history: &Path) -> Self {
        let mut command = program_command(args);
        command.arg("--history");
        command.arg(history);
        Self::spawn(command)
    }

    /// Starts any command.
    pub fn spawn(mut command: CommandBuilder) -> Self {
        let ends = native_pty_system().openpty(PtySize::default()).unwrap();
        let original_modes = terminal_modes(ends.master.as_ref());

        set_environment(&mut command);
        let child = ChildGuard(ends.slave.spawn_command(command).unwrap());
        Self {
            unread_output: start_reading(ends.master.try_clone_reader().unwrap()),
            keyboard: ends.master.take_writer().unwrap(),
            master: ends.master,
            child,
            original_modes,
            parser: vt100::Parser::default(),
            bytes: Vec::new(),
        }
    }

    pub fn pid(&self) -> u32 {
        self.child.0.process_id().unwrap()
    }

    /// Types these keys, all at once.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        let pid = Pid::from_raw(self.pid() as i32).unwrap();
        kill_process(pid, signal).unwrap();
        self
    }

    /// Kills the program with no warning, and waits until it has gone.
    pub fn kill(&mut self) {
        self.signal(Signal::KILL);
        self.child.wait_for_exit();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        // The emulator cannot have a size of zero, although a terminal can claim one.
        if let (Ok(rows), Ok(columns)) = (rows.try_into(), columns.try_into()) {
            self.parser.screen_mut().set_size(rows, columns);
        }
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        self
    }

    /// Returns the text on the screen, as far as the output has been taken in.
    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Returns whether the screen shows this text now, without waiting.
    pub fn shows(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    /// Takes in the next piece of output, if one comes in time.
    pub fn read(&mut self, timeout: Duration) -> Result<(), RecvTimeoutError> {
        let bytes = self.unread_output.recv_timeout(timeout)?;
        self.parser.process(&bytes);
        self.bytes.extend(bytes);
        Ok(())
    }

    /// Takes in output until `is_done` returns true, and fails the test if it never does. `awaited` says
    /// what was waited for, in the message of that failure.
    #[track_caller]
    pub fn until(&mut self, awaited: &str, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let started = Instant::now();
        while !is_done(self) {
            let has_more_output = self.read(TIMEOUT).is_ok();
            let is_in_time = started.elapsed() < TIMEOUT;
            assert!(has_more_output && is_in_time, "waited for {awaited:?} in\n{}", self.text());
        }
        self
    }

    /// Waits until the screen shows this text.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| pty.shows(text))
    }

    /// Waits until the screen shows one of two texts.
    #[track_caller]
    pub fn sees_either(&mut self, one: &str, other: &str) -> &mut Self {
        self.until(one, |pty| pty.shows(one) || pty.shows(other))
    }

    /// Waits until the screen no longer shows this text.
    #[track_caller]
    pub fn stops_seeing(&mut self, text: &str) -> &mut Self {
        self.until(&format!("the end of {text}"), |pty| !pty.shows(text))
    }

    /// Returns whether the screen is as a shell expects it, with none of the modes of a full-screen program.
    pub fn screen_is_restored(&self) -> bool {
        let screen = self.parser.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    /// Waits for the program to end, asserts that it left the terminal as it found it, and returns its exit
    /// code.
    #[track_caller]
    pub fn ends(&mut self) -> u32 {
        let exit_code = self.child.wait_for_exit();
        // The rest of the output ends when the terminal closes.
        while self.read(TIMEOUT).is_ok() {}

        assert!(self.screen_is_restored());
        assert_eq!(terminal_modes(self.master.as_ref()), self.original_modes);
        exit_code
    }

    /// Closes the terminal, and returns the program's exit code.
    ///
    /// `key` must make the program write something. Only then does the reading thread find that nobody
    /// listens any more, and let go of its end of the terminal.
    pub fn hang_up(mut self, key: &str) -> u32 {
        drop(self.unread_output);
        self.keyboard.write_all(key.as_bytes()).unwrap();
        drop(self.master);
        drop(self.keyboard);
        self.child.wait_for_exit()
    }
}

/// A process that is killed if its test ends before it does.
struct ChildGuard(Box<dyn Child + Send + Sync>);

impl ChildGuard {
    /// Waits for the process to end, and returns its exit code. Death by Ctrl-C is reported as a shell would.
    fn wait_for_exit(&mut self) -> u32 {
        let started = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                let was_interrupted =
                    status.signal().is_some_and(|name| name.starts_with("Interrupt"));
                return if was_interrupted { INTERRUPTED } else { status.exit_code() };
            }
            assert!(started.elapsed() < TIMEOUT, "the program did not end");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        let is_running = matches!(self.0.try_wait(), Ok(None));
        if is_running {
            self.0.kill().ok();
        }
    }
}

/// Returns a command that runs the program under test. The arguments are split at spaces.
pub fn program_command(args: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(args.split_whitespace());
    command
}

/// Gives a command the same surroundings on every machine. A history that it names is kept.
fn set_environment(command: &mut CommandBuilder) {
    const SCRATCH_FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

    // The command would otherwise start in the home folder, which need not exist.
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

/// Starts a thread that puts each piece of a terminal's output in the queue that is returned.
fn start_reading(mut terminal: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, queue) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 64 * 1024];
        while let Ok(count) = terminal.read(&mut buffer)
            && count > 0
        {
            if sender.send(buffer[..count].to_vec()).is_err() {
                break;
            }
        }
    });
    queue
}

/// Returns a terminal's flags and control characters, as text that can be compared.
fn terminal_modes(master: &dyn MasterPty) -> String {
    // musl's list is longer than Linux's, and it leaves the rest unset.
    const LINUX_CONTROL_CHARS: usize = 17;

    let modes = master.get_termios().unwrap();
    let flags = (modes.input_flags, modes.output_flags, modes.control_flags, modes.local_flags);
    format!("{flags:?} {:?}", &modes.control_chars[..LINUX_CONTROL_CHARS])
}
