//! A bot's process. Threads stand between it and us, so nothing that it does can block a caller
//! or fill our memory, and a list of all that are running lets the program end them as it leaves.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::text::{Lines, TooLong};

const LONGEST_LINE: usize = 4 * 1024;
/// How long a bot has to leave by itself after `END`, and for its last words to arrive.
const GRACE: Duration = Duration::from_millis(200);

static RUNNING: Mutex<Vec<Running>> = Mutex::new(Vec::new());

struct Running {
    child: Child,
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
        group::detach(&mut command);
        let mut running = running();
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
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

    /// A bot that does not read what it is sent will be found out by its silence.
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
        group::kill(child);
        child.kill().and_then(|()| child.wait()).ok();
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

/// A bot leads a process group of its own. So Ctrl-C at the terminal reaches us alone, and we can
/// end whatever the bot has started.
#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    pub fn detach(command: &mut Command) {
        command.process_group(0);
    }

    pub fn kill(leader: &mut Child) {
        kill_process_group(Pid::from_child(leader), Signal::KILL).ok();
    }
}

#[cfg(windows)]
mod group {
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    pub fn detach(command: &mut Command) {
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }

    /// The `py` launcher, for one, runs the bot as its child.
    pub fn kill(leader: &mut Child) {
        if matches!(leader.try_wait(), Ok(None)) {
            Command::new("taskkill")
                .args(["/F", "/T", "/PID", &leader.id().to_string()])
                .output()
                .ok();
        }
    }
}
