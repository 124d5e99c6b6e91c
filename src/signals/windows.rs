//! Handles Ctrl-C on Windows. Windows has no job control and no other signals, so the remaining
//! functions do nothing. They exist so that callers need no `cfg`.

use std::io;

use super::{INTERRUPTED_EXIT_CODE, Signal};

/// Calls `handle` from another thread each time that Ctrl-C is pressed. Ctrl-C then no longer ends
/// the process by itself.
pub fn watch(mut handle: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    let on_ctrl_c = move || handle(Signal::End(INTERRUPTED_EXIT_CODE));
    ctrlc::set_handler(on_ctrl_c).map_err(io::Error::other)
}

/// Arranges for `clean_up` to run before Ctrl-C ends the process.
pub fn clean_up_before_exit(clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // `watch` needs a closure that can be called many times, and `clean_up` can be called only
    // once.
    let mut clean_up = Some(clean_up);
    watch(move |_| {
        if let Some(clean_up) = clean_up.take() {
            clean_up();
        }
        exit(INTERRUPTED_EXIT_CODE)
    })
}

/// Ends the process with the exit code of a [`Signal::End`].
pub fn exit(code: u8) -> ! {
    std::process::exit(code.into())
}

pub const fn watch_for_hang_up() {}

pub const fn has_job_control() -> bool {
    false
}

pub const fn is_in_background() -> bool {
    false
}

pub const fn interrupt_job() -> io::Result<()> {
    Ok(())
}

pub const fn stop_job() -> io::Result<()> {
    Ok(())
}

pub const fn stop() -> io::Result<()> {
    Ok(())
}
