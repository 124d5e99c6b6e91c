//! Signals, job control and a closed terminal, on Unix.

use std::io;

use rustix::process;
use signal_hook::consts::*;
use signal_hook::low_level::raise;

use super::{INTERRUPTED, Signal};

/// Calls `handle` from a thread that sleeps until a signal comes.
pub fn watch(mut handle: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    let heard = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ];
    let mut signals = signal_hook::iterator::Signals::new(heard)?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            match signal {
                SIGTSTP => handle(Signal::Stop),
                SIGCONT => handle(Signal::Continued),
                SIGWINCH => handle(Signal::Resized),
                // Caught so that a write past the file-size limit fails instead of killing us.
                SIGXFSZ => {}
                _ => handle(Signal::End(128 + signal as u8)),
            }
        }
    });
    Ok(())
}

/// For a command with no screen: calls `clean_up` when a signal ends it. A hang-up is left alone,
/// so that `nohup` works.
pub fn on_end(clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        let signal = signals.forever().next().unwrap_or(SIGINT);
        clean_up();
        die_by(signal)
    });
    Ok(())
}

/// Ends the process with the code of a [`Signal::End`]. A shell's loop stops after Ctrl-C only if the
/// command dies by that signal.
pub fn exit(code: u8) -> ! {
    if code == INTERRUPTED { die_by(SIGINT) } else { std::process::exit(code.into()) }
}

fn die_by(signal: i32) -> ! {
    signal_hook::low_level::emulate_default_handler(signal).ok();
    std::process::exit(128 + signal)
}

/// Raises SIGHUP when the terminal on standard input goes away. Under `nohup` or `su` the
/// system sends none, and crossterm's reader would spin on the dead terminal for ever.
pub fn watch_for_hang_up() {
    use rustix::event::{PollFd, PollFlags, poll};

    std::thread::spawn(|| {
        let stdin = io::stdin();
        // Linux reports a hang-up when no event is asked for. macOS must be asked for one, and
        // then wakes us for every key too, so there we rest a second before asking again.
        let is_linux = cfg!(target_os = "linux");
        let events = if is_linux { PollFlags::empty() } else { PollFlags::IN };
        loop {
            let mut watched = [PollFd::new(&stdin, events)];
            let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
            if polled.is_ok() && watched[0].revents().contains(PollFlags::HUP) {
                raise(SIGHUP).ok();
            }
            if is_linux || polled.is_err() || watched[0].revents().contains(PollFlags::HUP) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
    });
}

/// Whether a shell runs this process as a job, and so could continue it after a stop.
pub fn has_job_control() -> bool {
    process::getsid(None).is_ok_and(|session| session != process::getpgrp())
}

pub fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|front| front != process::getpgrp())
}

/// Sends the whole job the signal that Ctrl-C would send outside raw mode.
pub fn interrupt_job() -> io::Result<()> {
    if rustix::termios::tcgetpgrp(io::stdin()) == Ok(process::getpgrp()) {
        process::kill_current_process_group(process::Signal::INT)?;
    }
    Ok(())
}

/// Stops a script that started us too. Otherwise the shell would think that the job runs, and `fg`
/// would not continue it.
pub fn stop_job() -> io::Result<()> {
    Ok(process::kill_current_process_group(process::Signal::STOP)?)
}

pub fn stop() -> io::Result<()> {
    raise(SIGSTOP)
}
