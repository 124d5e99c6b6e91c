//! Handles signals, job control and the loss of the terminal on Unix.
//!
//! A *job* is the group of processes that a shell starts for one command line. It includes this
//! process, and a script that started it if there is one.

use std::io;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process;
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{
    SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

use super::{INTERRUPTED_EXIT_CODE, Signal};

/// Starts a thread that sleeps until a signal comes, and calls `handle` with each one. The signals
/// then no longer end or suspend the process by themselves.
pub fn watch(mut handle: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    let watched = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ];
    let mut signals = Signals::new(watched)?;

    thread::spawn(move || {
        for signal in &mut signals {
            match signal {
                SIGTSTP => handle(Signal::Suspend),
                SIGCONT => handle(Signal::Continued),
                SIGWINCH => handle(Signal::Resized),
                // This is caught only so that a write past the limit on file size fails with an
                // error, instead of killing the process.
                SIGXFSZ => {}
                _ => handle(Signal::End(exit_code_for(signal))),
            }
        }
    });
    Ok(())
}

/// Arranges for `clean_up` to run before a signal ends the process. It is meant for a command that
/// has no screen. A hang-up is left alone, so that `nohup` works.
pub fn clean_up_before_exit(clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM])?;

    thread::spawn(move || {
        let signal = signals.forever().next().unwrap_or(SIGINT);
        clean_up();
        die_by(signal)
    });
    Ok(())
}

/// Ends the process with the exit code of a [`Signal::End`].
pub fn exit(code: u8) -> ! {
    // A loop in a shell stops after Ctrl-C only if the command really died by that signal.
    if code == INTERRUPTED_EXIT_CODE {
        die_by(SIGINT);
    }
    std::process::exit(code.into())
}

/// Ends the process as `signal` would have done if it had not been caught.
fn die_by(signal: i32) -> ! {
    // This call returns only if the signal could not end the process.
    emulate_default_handler(signal).ok();
    std::process::exit(exit_code_for(signal).into())
}

/// Returns the exit code that a shell reports for a command that `signal` ended.
const fn exit_code_for(signal: i32) -> u8 {
    // Shells add 128 to the signal's number, to tell it from the usual exit codes.
    128 + signal as u8
}

/// Starts a thread that raises SIGHUP when the terminal on standard input goes away. Under `nohup`
/// or `su` the system sends no such signal, and crossterm's reader would spin on the dead terminal
/// for ever.
pub fn watch_for_hang_up() {
    thread::spawn(|| {
        if wait_for_hang_up() {
            raise(SIGHUP).ok();
        }
    });
}

/// Blocks until the terminal on standard input goes away, and then returns true. It returns false
/// if standard input cannot be watched.
fn wait_for_hang_up() -> bool {
    // Linux reports a hang-up even when no event is asked for, so nothing else wakes the thread.
    if cfg!(target_os = "linux") {
        return poll_stdin(PollFlags::empty()).is_ok_and(|events| events.contains(PollFlags::HUP));
    }

    // macOS must be asked for an event, and then wakes the thread for every key too. So the thread
    // rests for a second before it asks again.
    while let Ok(events) = poll_stdin(PollFlags::IN) {
        if events.contains(PollFlags::HUP) {
            return true;
        }
        thread::sleep(Duration::from_secs(1));
    }
    false
}

/// Blocks until standard input has one of the `wanted` events, a hang-up or an error, and returns
/// the events that it has.
fn poll_stdin(wanted: PollFlags) -> io::Result<PollFlags> {
    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, wanted)];
    rustix::io::retry_on_intr(|| poll(&mut watched, None))?;
    Ok(watched[0].revents())
}

/// Returns whether a shell runs this process as a job, and so could continue it after it stops.
pub fn has_job_control() -> bool {
    // A shell with job control gives each job a process group apart from the session's own.
    let our_group = process::getpgrp();
    process::getsid(None).is_ok_and(|session| session != our_group)
}

/// Returns whether another job is in the foreground of the terminal on standard input.
pub fn is_in_background() -> bool {
    let our_group = process::getpgrp();
    tcgetpgrp(io::stdin()).is_ok_and(|foreground_group| foreground_group != our_group)
}

/// Sends the whole job the signal that Ctrl-C would send if the terminal were not in raw mode. It
/// does nothing unless the job is in the foreground.
pub fn interrupt_job() -> io::Result<()> {
    let is_in_foreground = tcgetpgrp(io::stdin()) == Ok(process::getpgrp());
    if is_in_foreground {
        process::kill_current_process_group(process::Signal::INT)?;
    }
    Ok(())
}

/// Suspends the whole job, including a script that started this process. If the script ran on, the
/// shell would think that the job was running, and `fg` would not continue it.
pub fn stop_job() -> io::Result<()> {
    process::kill_current_process_group(process::Signal::STOP)?;
    Ok(())
}

/// Suspends this process alone, and returns when it is continued.
pub fn stop() -> io::Result<()> {
    raise(SIGSTOP)
}
