//! The list of all the bots' processes that are running. It owns them, so that any thread can end them
//! all when the program leaves.
//!
//! A *bot* is another program that plays a side. The *orphan killer* is a small shell process, on
//! Unix only, that kills the bots if this program dies without ending them. It is told of every
//! change to the list.

use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use process_wrap::std::ChildWrapper;

/// How long a bot has to exit by itself, once it has been asked to.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);
/// How often a bot that has been asked to exit is checked on.
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(1);

static PROCESS_LIST: Mutex<ProcessList> = Mutex::new(ProcessList { processes: Vec::new() });

pub struct ProcessList {
    processes: Vec<ListedProcess>,
}

impl ProcessList {
    /// Locks the one list that the program has.
    pub fn lock() -> MutexGuard<'static, Self> {
        PROCESS_LIST.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&mut self, process: ListedProcess) {
        self.processes.push(process);
        self.update_orphan_killer();
    }

    /// Returns the process with this id, or `None` if it has been killed.
    pub fn find(&mut self, id: u32) -> Option<&mut ListedProcess> {
        self.processes.iter_mut().find(|process| process.id() == id)
    }

    /// Kills the process with this id together with its children, and takes it off the list.
    pub fn kill(&mut self, id: u32) {
        if let Some(index) = self.processes.iter().position(|process| process.id() == id) {
            self.processes.remove(index).kill();
            self.update_orphan_killer();
        }
    }

    fn kill_all(&mut self) {
        // A run that has had no bots must not start the orphan killer now.
        if self.processes.is_empty() {
            return;
        }
        for process in self.processes.drain(..) {
            process.kill();
        }
        self.update_orphan_killer();
    }

    fn update_orphan_killer(&self) {
        #[cfg(unix)]
        super::orphan_killer::set_running_bots(self.processes.iter().map(ListedProcess::id));
    }
}

/// The parts of a bot's process that are needed to write to it and to end it.
pub struct ListedProcess {
    child: Box<dyn ChildWrapper>,
    /// The queue of text for the bot's standard input. Dropping it closes that input.
    input: Option<SyncSender<String>>,
    /// The line that asks the bot to exit, if its protocol has one.
    exit_command: Option<&'static str>,
}

impl ListedProcess {
    pub fn new(
        child: Box<dyn ChildWrapper>,
        input: SyncSender<String>,
        exit_command: Option<&'static str>,
    ) -> Self {
        Self { child, input: Some(input), exit_command }
    }

    fn id(&self) -> u32 {
        self.child.id()
    }

    /// Queues text for the bot's standard input. If the queue is full or closed, the text is dropped.
    pub fn send(&self, text: String) {
        if let Some(input) = &self.input {
            input.try_send(text).ok();
        }
    }

    /// Sends the bot its exit command, if it has one, and closes its input.
    pub fn ask_to_exit(&mut self) {
        if let Some(exit_command) = self.exit_command {
            self.send(format!("{exit_command}\n"));
        }
        self.input = None;
    }

    /// Returns whether the bot is still running and is expected to exit by itself. A bot whose protocol
    /// has no exit command is not waited for.
    pub fn is_yet_to_exit(&mut self) -> bool {
        self.exit_command.is_some() && matches!(self.child.try_wait(), Ok(None))
    }

    pub fn has_exited_with_error(&mut self) -> bool {
        match self.child.try_wait() {
            Ok(Some(status)) => !status.success(),
            Ok(None) | Err(_) => false,
        }
    }

    fn kill(mut self) {
        self.child.kill().ok();
    }
}

/// Waits while `is_yet_to_exit` returns true, but no longer than the time that a bot has to exit.
pub fn wait_for_exit(mut is_yet_to_exit: impl FnMut() -> bool) {
    let started = Instant::now();
    while started.elapsed() < TIME_TO_EXIT && is_yet_to_exit() {
        thread::sleep(EXIT_POLL_INTERVAL);
    }
}

/// Asks every bot to exit, and kills those that do not. Call it only when the program is about to end.
///
/// The list stays locked for ever, so another thread can neither start a bot nor go on to report one
/// of these as crashed.
pub fn end_all_bots() {
    static ONCE: Once = Once::new();

    ONCE.call_once(|| {
        let mut list = ProcessList::lock();
        for process in &mut list.processes {
            process.ask_to_exit();
        }
        wait_for_exit(|| list.processes.iter_mut().any(ListedProcess::is_yet_to_exit));
        list.kill_all();

        // Forgetting the guard leaves the list locked.
        mem::forget(list);
    });
}
