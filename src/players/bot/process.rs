//! A bot's process. A thread and a bounded queue stand between each of its three streams and the caller,
//! so nothing that the bot does can block the caller or fill our memory.
//!
//! A *bot* is another program that plays a side.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::Invocation;
use super::log::Log;
use super::process_list::{ListedProcess, ProcessList, wait_for_exit};
use crate::text::{LineReader, LineTooLong};

const MAX_LINE_BYTES: usize = 4 * 1024;
/// How many pieces of text can wait for the bot to read them. Further ones are dropped.
const INPUT_QUEUE_LENGTH: usize = 8;
/// How many of the bot's lines can wait for the caller to read them. Then the bot is held up.
const OUTPUT_QUEUE_LENGTH: usize = 64;
/// How many of the last lines of the bot's standard error are kept.
const KEPT_ERROR_LINES: usize = 12;
/// How long the rest of the bot's standard error has to arrive, once the bot has been killed.
const TIME_FOR_LAST_ERRORS: Duration = Duration::from_millis(200);

/// A line of a bot's standard output, or the error that it was too long.
pub type OutputLine = Result<String, LineTooLong>;

/// A handle to a bot's process, which the [`ProcessList`] owns. Dropping the handle asks the bot to exit,
/// and kills it if it does not.
pub struct Process {
    id: u32,
    output: Receiver<OutputLine>,
    errors: ErrorTail,
}

impl Process {
    /// Starts a bot's program. `exit_command` is the line that asks it to exit, if its protocol has one.
    pub fn start(
        invocation: &Invocation,
        exit_command: Option<&'static str>,
        log_file: Option<Arc<File>>,
    ) -> io::Result<Self> {
        // The list is locked first, so that no bot can start while the program is ending them all.
        let mut list = ProcessList::lock();
        let mut child = spawn_in_own_group(invocation)?;
        let id = child.id();

        let stdin = child.stdin().take().expect("standard input is piped");
        let stdout = child.stdout().take().expect("standard output is piped");
        let stderr = child.stderr().take().expect("standard error is piped");

        let log = Log::for_bot(log_file, &invocation.words).with_process_id(id);
        let input = start_writing_input(stdin, log.clone());
        let output = start_reading_output(stdout, log.clone());
        let errors = ErrorTail::start_reading(stderr, log);

        list.add(ListedProcess::new(child, input, exit_command));
        Ok(Self { id, output, errors })
    }

    /// Sends text to the bot without ever blocking. If the bot is not reading, the text is dropped, and
    /// its answer will be late.
    pub fn send(&self, text: String) {
        if let Some(process) = ProcessList::lock().find(self.id) {
            process.send(text);
        }
    }

    /// Waits for the next line of the bot's standard output that is not empty.
    pub fn receive(&self, timeout: Duration) -> Result<OutputLine, RecvTimeoutError> {
        self.output.recv_timeout(timeout)
    }

    /// Returns whether the process has exited with an error. Exiting without one is no fault, because a
    /// launcher may do so and leave its child to play.
    pub fn has_exited_with_error(&self) -> bool {
        ProcessList::lock().find(self.id).is_some_and(ListedProcess::has_exited_with_error)
    }

    /// Kills the bot at once, and returns the last lines of its standard error.
    pub fn kill(self) -> Vec<String> {
        self.kill_and_wait_for_errors();
        self.errors.lines()
    }

    fn kill_and_wait_for_errors(&self) {
        ProcessList::lock().kill(self.id);
        self.errors.wait_until_closed();
    }

    fn ask_to_exit(&self) {
        if let Some(process) = ProcessList::lock().find(self.id) {
            process.ask_to_exit();
        }
    }

    /// Returns whether the bot is still running, and has been told to exit by itself.
    fn is_yet_to_exit(&self) -> bool {
        ProcessList::lock().find(self.id).is_some_and(ListedProcess::is_yet_to_exit)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.ask_to_exit();
        wait_for_exit(|| self.is_yet_to_exit());
        self.kill_and_wait_for_errors();
    }
}

/// Spawns a command in a process group of its own. So Ctrl-C at the terminal does not reach it, and
/// killing it kills its children too.
fn spawn_in_own_group(invocation: &Invocation) -> io::Result<Box<dyn ChildWrapper>> {
    let Some((program, arguments)) = invocation.words.split_first() else {
        return Err(io::Error::other("the command is empty"));
    };
    let mut command = Command::new(program);
    command.args(arguments);
    if let Some(folder) = &invocation.working_folder {
        command.current_dir(folder);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

    #[cfg(windows)]
    make_bots_die_with_this_program();

    let mut command = CommandWrap::from(command);
    request_own_group(&mut command);
    command.spawn()
}

#[cfg(unix)]
fn request_own_group(command: &mut CommandWrap) {
    command.wrap(process_wrap::std::ProcessGroup::leader());
}

#[cfg(windows)]
fn request_own_group(command: &mut CommandWrap) {
    use process_wrap::std::{CreationFlags, JobObject};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    // The type inside `CreationFlags` is from a crate that we do not depend on, so it cannot be named.
    let mut flags = CreationFlags(Default::default());
    flags.0.0 = CREATE_NEW_PROCESS_GROUP;
    command.wrap(flags).wrap(JobObject);
}

/// Has Windows kill every bot that is started from now on when this program ends, however it ends.
///
/// A *job* is a group of processes, and a new process starts in its parent's jobs. This program joins a
/// job that is killed when its last handle is closed, and holds that handle until it dies. The job that
/// `process_wrap` gives each bot lies inside this one, and cannot be given that setting itself.
#[cfg(windows)]
fn make_bots_die_with_this_program() {
    use std::sync::OnceLock;

    use win32job::{ExtendedLimitInfo, Job, JobError};

    fn join_new_job() -> Result<Job, JobError> {
        let mut limits = ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = Job::create_with_limit_info(&limits)?;
        job.assign_current_process()?;
        Ok(job)
    }

    // A static is never dropped. Dropping the job would kill this program too.
    static JOB: OnceLock<Option<Job>> = OnceLock::new();
    // If Windows refuses the job, bots can still play, and an orderly exit still ends them.
    JOB.get_or_init(|| join_new_job().ok());
}

/// Starts a thread that writes to the bot whatever is put in the queue that is returned.
fn start_writing_input(mut stdin: ChildStdin, log: Log) -> SyncSender<String> {
    let (sender, queue) = mpsc::sync_channel::<String>(INPUT_QUEUE_LENGTH);
    thread::spawn(move || {
        for text in queue {
            for line in text.lines() {
                log.sent_to_bot(line);
            }
            if stdin.write_all(text.as_bytes()).is_err() {
                break;
            }
        }
    });
    sender
}

/// Starts a thread that puts each line of the bot's output in the queue that is returned.
fn start_reading_output(stdout: ChildStdout, log: Log) -> Receiver<OutputLine> {
    let (sender, queue) = mpsc::sync_channel(OUTPUT_QUEUE_LENGTH);
    thread::spawn(move || {
        let mut lines = LineReader::new(BufReader::new(stdout), MAX_LINE_BYTES);
        while let Ok(Some(line)) = lines.next_non_empty_line() {
            if let Ok(text) = &line.text {
                log.standard_output(text);
            }
            if sender.send(line.text).is_err() {
                break;
            }
        }
    });
    queue
}

/// The last lines of a bot's standard error, which a thread keeps up to date.
struct ErrorTail {
    last_lines: Arc<Mutex<VecDeque<String>>>,
    /// Nothing is sent on this channel. It disconnects when the standard error has been read to its end.
    still_open: Receiver<()>,
}

impl ErrorTail {
    fn start_reading(stderr: ChildStderr, log: Log) -> Self {
        let last_lines = Arc::new(Mutex::new(VecDeque::new()));
        let (still_open_sender, still_open) = mpsc::channel();

        let shared_lines = Arc::clone(&last_lines);
        thread::spawn(move || {
            keep_last_lines(stderr, &log, &shared_lines);
            drop(still_open_sender);
        });
        Self { last_lines, still_open }
    }

    /// Waits for the end of the standard error, but only briefly: a child of the bot may hold it open.
    fn wait_until_closed(&self) {
        self.still_open.recv_timeout(TIME_FOR_LAST_ERRORS).ok();
    }

    fn lines(&self) -> Vec<String> {
        let last_lines = self.last_lines.lock().unwrap_or_else(PoisonError::into_inner);
        last_lines.iter().cloned().collect()
    }
}

/// Reads a bot's standard error to its end. Lines that are too long are skipped.
fn keep_last_lines(stderr: ChildStderr, log: &Log, last_lines: &Mutex<VecDeque<String>>) {
    let mut lines = LineReader::new(BufReader::new(stderr), MAX_LINE_BYTES).keeping_spaces();
    while let Ok(Some(line)) = lines.next_non_empty_line() {
        let Ok(text) = line.text else {
            continue;
        };
        log.standard_error(&text);

        let mut last_lines = last_lines.lock().unwrap_or_else(PoisonError::into_inner);
        if last_lines.len() == KEPT_ERROR_LINES {
            last_lines.pop_front();
        }
        last_lines.push_back(text);
    }
}
