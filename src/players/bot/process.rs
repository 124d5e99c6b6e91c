//! A bot's process. Threads stand between it and us, so nothing that it does can block a caller
//! or fill our memory, and a list of all that are running lets the program end them as it leaves.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::*;

use crate::text::{Lines, TooLong, printable};

const LONGEST_LINE: usize = 4 * 1024;
/// How long a bot has to leave by itself after `END`.
const GRACE: Duration = Duration::from_secs(1);
/// How long its last output has to arrive once it has gone.
const LAST_OUTPUT: Duration = Duration::from_millis(200);
const KEPT_ERROR_LINES: usize = 12;

static RUNNING: Mutex<Vec<Running>> = Mutex::new(Vec::new());

struct Running {
    child: Box<dyn ChildWrapper>,
    /// Dropping it closes the bot's input.
    input: Option<SyncSender<String>>,
    /// The line that asks it to exit. Without one, it is not waited for.
    farewell: Option<&'static str>,
}

pub struct Process {
    id: u32,
    output: Receiver<Result<String, TooLong>>,
    last_errors: Arc<Mutex<VecDeque<String>>>,
    /// Disconnects when standard error closes.
    errors_open: Receiver<()>,
}

impl Process {
    /// In the `log`, `>` marks what it was sent, `<` its output and `!` its standard error.
    pub fn start(
        words: &[String],
        farewell: Option<&'static str>,
        log: Option<Arc<File>>,
    ) -> io::Result<Self> {
        let mut running = running();
        let mut child = spawn(words)?;
        let id = child.id();
        let pipes = child.stdin().take().zip(child.stdout().take()).zip(child.stderr().take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three are piped");
        let name = format!("[{id} {}]", printable(words.last().map_or("", String::as_str)));
        let note = move |sign: char, line: &str| {
            if let Some(mut log) = log.as_deref() {
                log.write_all(format!("{name} {sign} {}\n", printable(line)).as_bytes()).ok();
            }
        };
        let (note_sent, note_heard) = (note.clone(), note.clone());

        let (input, unsent) = mpsc::sync_channel::<String>(8);
        thread::spawn(move || {
            unsent.iter().try_for_each(|text| {
                text.lines().for_each(|line| note_sent('>', line));
                stdin.write_all(text.as_bytes())
            })
        });
        let (heard, output) = mpsc::sync_channel(64);
        thread::spawn(move || {
            let noted =
                |line: &Result<String, _>| line.iter().for_each(|line| note_heard('<', line));
            lines(Lines::new(BufReader::new(stdout), LONGEST_LINE))
                .inspect(noted)
                .try_for_each(|line| heard.send(line))
        });
        let (last_errors, (open, errors_open)) =
            (Arc::<Mutex<VecDeque<_>>>::default(), mpsc::channel());
        let kept = Arc::clone(&last_errors);
        thread::spawn(move || {
            let _open = open;
            for line in
                lines(Lines::new(BufReader::new(stderr), LONGEST_LINE).keeping_spaces()).flatten()
            {
                note('!', &line);
                let mut kept = lock(&kept);
                kept.truncate(KEPT_ERROR_LINES - 1);
                kept.push_front(line);
            }
        });
        running.push(Running { child, input: Some(input), farewell });
        tell_warden(&running);
        Ok(Self { id, output, last_errors, errors_open })
    }

    /// Never blocks. If the bot is not reading, the text is dropped, and its answer will be late.
    pub fn send(&self, text: String) {
        self.with(|bot| bot.input.as_ref().map(|input| input.try_send(text)));
    }

    pub fn receive(&self, within: Duration) -> Result<Result<String, TooLong>, RecvTimeoutError> {
        self.output.recv_timeout(within)
    }

    /// Whether it has exited with an error. A launcher may exit without one, and leave its child to play.
    pub fn has_failed(&self) -> bool {
        self.with(|bot| bot.child.try_wait().ok().flatten())
            .flatten()
            .is_some_and(|status| !status.success())
    }

    /// Ends it at once, and gives the last lines of its standard error.
    pub fn kill(self) -> Vec<String> {
        self.end(Duration::ZERO);
        lock(&self.last_errors).iter().rev().cloned().collect()
    }

    fn end(&self, grace: Duration) {
        if !grace.is_zero() {
            self.with(Running::dismiss);
        }
        wait_until(grace, || self.with(Running::has_gone).unwrap_or(true));
        let mut running = running();
        running.extract_if(.., |bot| bot.child.id() == self.id).for_each(Running::kill);
        tell_warden(&running);
        drop(running);
        self.errors_open.recv_timeout(LAST_OUTPUT).ok();
    }

    fn with<T>(&self, act: impl FnOnce(&mut Running) -> T) -> Option<T> {
        running().iter_mut().find(|bot| bot.child.id() == self.id).map(act)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(GRACE);
    }
}

impl Running {
    fn dismiss(&mut self) {
        if let Some((input, farewell)) = self.input.take().zip(self.farewell) {
            input.try_send(format!("{farewell}\n")).ok();
        }
    }

    fn has_gone(&mut self) -> bool {
        self.farewell.is_none() || !matches!(self.child.try_wait(), Ok(None))
    }

    fn kill(mut self) {
        self.child.kill().ok();
    }
}

/// For the end of the program. The list stays locked, so another thread can neither start a bot
/// nor go on to report one of these as crashed.
pub fn end_all() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let mut running = running();
        running.iter_mut().for_each(Running::dismiss);
        wait_until(GRACE, || running.iter_mut().all(Running::has_gone));
        if !running.is_empty() {
            running.drain(..).for_each(Running::kill);
            tell_warden(&running);
        }
        std::mem::forget(running);
    });
}

#[cfg(unix)]
fn tell_warden(running: &[Running]) {
    super::orphan_killer::watch_over(running.iter().map(|bot| bot.child.id()));
}

#[cfg(not(unix))]
const fn tell_warden(_: &[Running]) {}

/// In a group of its own, so that Ctrl-C at the terminal does not reach it, and ending it ends its
/// children.
fn spawn(words: &[String]) -> io::Result<Box<dyn ChildWrapper>> {
    let (program, arguments) =
        words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(ProcessGroup::leader());
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut flags = CreationFlags(Default::default());
        flags.0.0 = CREATE_NEW_PROCESS_GROUP;
        command.wrap(flags).wrap(JobObject);
    }
    command.spawn()
}

fn wait_until(most: Duration, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while started.elapsed() < most && !is_done() {
        thread::sleep(Duration::from_millis(1));
    }
}

fn lines(mut lines: Lines<impl BufRead>) -> impl Iterator<Item = Result<String, TooLong>> {
    std::iter::from_fn(move || Some(lines.next_filled().ok()??.text))
}

fn running() -> MutexGuard<'static, Vec<Running>> {
    lock(&RUNNING)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
