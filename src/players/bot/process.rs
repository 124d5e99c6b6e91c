//! A bot's process. Threads stand between it and us, so nothing that it does can block a caller
//! or fill our memory, and a list of all that are running lets the program end them as it leaves.

use std::io::{self, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::*;

use crate::text::{Lines, TooLong};

const LONGEST_LINE: usize = 4 * 1024;
/// How long a bot has to leave by itself after `END`, and for its last words to arrive.
const GRACE: Duration = Duration::from_millis(200);

static RUNNING: Mutex<Vec<Running>> = Mutex::new(Vec::new());

struct Running {
    child: Box<dyn ChildWrapper>,
    input: SyncSender<String>,
}

pub struct Process {
    id: u32,
    input: SyncSender<String>,
    output: Receiver<Result<String, TooLong>>,
    last_error: Arc<Mutex<String>>,
    /// Disconnects when standard error closes.
    errors_open: Receiver<()>,
}

impl Process {
    pub fn start(words: &[String]) -> io::Result<Self> {
        let (program, arguments) =
            words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, Ctrl-C at the terminal does not reach it, and ending it ends its children.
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
        let mut running = running();
        let mut child = command.spawn()?;
        let pipes = child.stdin().take().zip(child.stdout().take()).zip(child.stderr().take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three are piped");

        let (input, unsent) = mpsc::sync_channel::<String>(8);
        thread::spawn(move || unsent.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        let (heard, output) = mpsc::sync_channel(64);
        thread::spawn(move || lines(stdout).try_for_each(|line| heard.send(line)));
        let (last_error, (open, errors_open)) = (Arc::new(Mutex::default()), mpsc::channel());
        let latest = Arc::clone(&last_error);
        thread::spawn(move || {
            let _open = open;
            lines(stderr).flatten().for_each(|line| *lock(&latest) = line);
        });

        let id = child.id();
        running.push(Running { child, input: input.clone() });
        Ok(Self { id, input, output, last_error, errors_open })
    }

    /// Never blocks. If the bot is not reading, the text is dropped, and its answer will be late.
    pub fn send(&self, text: String) {
        self.input.try_send(text).ok();
    }

    pub fn receive(&self, within: Duration) -> Result<Result<String, TooLong>, RecvTimeoutError> {
        self.output.recv_timeout(within)
    }

    /// Ends it at once, and gives the last line of its standard error.
    pub fn kill(self) -> String {
        self.end(Duration::ZERO);
        self.errors_open.recv_timeout(GRACE).ok();
        lock(&self.last_error).clone()
    }

    fn end(&self, grace: Duration) {
        let mut running = running();
        end(running.extract_if(.., |bot| bot.child.id() == self.id).collect(), grace);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(GRACE);
    }
}

/// For the end of the program. The list stays locked, so another thread can neither start a bot
/// nor go on to report one of these as crashed.
pub fn end_all() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let mut running = running();
        end(std::mem::take(&mut running), GRACE);
        std::mem::forget(running);
    });
}

fn end(mut bots: Vec<Running>, grace: Duration) {
    bots.iter().for_each(|bot| drop(bot.input.try_send("END\n".into())));
    let deadline = Instant::now() + grace;
    for Running { child, .. } in &mut bots {
        while Instant::now() < deadline && matches!(child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(1));
        }
        child.kill().ok();
    }
}

fn lines(pipe: impl Read) -> impl Iterator<Item = Result<String, TooLong>> {
    let mut lines = Lines::new(BufReader::new(pipe), LONGEST_LINE);
    std::iter::from_fn(move || Some(lines.next_filled().ok()??.text))
}

fn running() -> MutexGuard<'static, Vec<Running>> {
    lock(&RUNNING)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
