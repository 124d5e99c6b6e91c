//! Hearing that the process should end, or has been continued. Off Unix, nothing is heard.

use std::io;

/// As a shell reports Ctrl-C.
pub const INTERRUPTED: u8 = 130;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(unix), expect(dead_code))]
pub enum Signal {
    /// With the exit code that a shell would report.
    End(u8),
    Continued,
}

/// Calls `handle` from a thread that sleeps until a signal comes.
#[cfg(unix)]
pub fn watch(mut handle: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            handle(if signal == SIGCONT {
                Signal::Continued
            } else {
                Signal::End(128 + signal as u8)
            });
        }
    });
    Ok(())
}

/// For a command with nothing to clean up. Other signals are left alone, so that `nohup` works.
#[cfg(unix)]
pub fn exit_on_interrupt() -> io::Result<()> {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGINT,
        INTERRUPTED.into(),
        always,
    )
    .map(drop)
}

/// Raises SIGHUP when the terminal on standard input goes away. Under `nohup` or `su` the system
/// sends none, and crossterm's reader would spin on the dead terminal for ever.
#[cfg(unix)]
pub fn watch_for_hang_up() {
    use rustix::event::{PollFd, PollFlags, poll};

    std::thread::spawn(|| {
        let stdin = io::stdin();
        // Asking for no events leaves only the hang-up, which is always reported.
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        if polled.is_ok() && watched[0].revents().contains(PollFlags::HUP) {
            signal_hook::low_level::raise(signal_hook::consts::SIGHUP).ok();
        }
    });
}

/// Stops the whole job, as Ctrl-Z would outside raw mode. [`Signal::Continued`] follows, even where
/// no shell controls jobs and the stop is ignored.
#[cfg(unix)]
pub fn suspend() -> io::Result<()> {
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    signal_hook::low_level::raise(signal_hook::consts::SIGCONT)
}

#[cfg(not(unix))]
pub fn exit_on_interrupt() -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn watch(_: impl FnMut(Signal)) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn watch_for_hang_up() {}

#[cfg(not(unix))]
pub fn suspend() -> io::Result<()> {
    Ok(())
}
