//! Windows has Ctrl-C, and none of the rest.

use std::io;

use super::{INTERRUPTED, Signal};

pub fn watch(mut handle: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(move || handle(Signal::End(INTERRUPTED))).map_err(io::Error::other)
}

pub fn on_end(clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut clean_up = Some(clean_up);
    watch(move |_| {
        if let Some(clean_up) = clean_up.take() {
            clean_up();
        }
        exit(INTERRUPTED)
    })
}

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
