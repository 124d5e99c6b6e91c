//! Signals: that the process should end, stop or go on, or that its window has a new size.

/// As a shell reports Ctrl-C.
pub const INTERRUPTED: u8 = 130;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(unix), expect(dead_code))]
pub enum Signal {
    /// With the exit code that a shell would report.
    End(u8),
    /// The process goes on running until it calls [`stop`].
    Stop,
    Continued,
    Resized,
}

#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::Arc;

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

    /// For a command with nothing to clean up. Other signals are left alone, so that `nohup` works.
    pub fn exit_on_interrupt() -> io::Result<()> {
        let always = Arc::new(true.into());
        signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), always)
            .map(drop)
    }

    /// Raises SIGHUP when the terminal on standard input goes away. Under `nohup` or `su` the
    /// system sends none, and crossterm's reader would spin on the dead terminal for ever.
    pub fn watch_for_hang_up() {
        use rustix::event::{PollFd, PollFlags, poll};

        std::thread::spawn(|| {
            let stdin = io::stdin();
            // Asking for no events leaves only the hang-up, which is always reported.
            let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
            let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
            if polled.is_ok() && watched[0].revents().contains(PollFlags::HUP) {
                raise(SIGHUP).ok();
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

    /// Sends the whole job the signal that Ctrl-Z would send outside raw mode.
    pub fn suspend_job() -> io::Result<()> {
        Ok(process::kill_current_process_group(process::Signal::TSTP)?)
    }

    pub fn stop() -> io::Result<()> {
        raise(SIGSTOP)
    }
}

#[cfg(not(unix))]
mod other {
    use std::io;

    pub fn watch(_: impl FnMut(super::Signal)) -> io::Result<()> {
        Ok(())
    }

    pub fn exit_on_interrupt() -> io::Result<()> {
        Ok(())
    }

    pub fn watch_for_hang_up() {}

    pub fn has_job_control() -> bool {
        false
    }

    pub fn is_in_background() -> bool {
        false
    }

    pub fn suspend_job() -> io::Result<()> {
        Ok(())
    }

    pub fn stop() -> io::Result<()> {
        Ok(())
    }
}
