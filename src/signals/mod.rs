//! Handles the signals that tell the process to end, to stop or to go on, or that its window has a
//! new size. `unix.rs` and `windows.rs` offer the same functions, and one of them is compiled.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::*;

/// A shell reports this exit code for a command that Ctrl-C ended.
pub const INTERRUPTED_EXIT_CODE: u8 = 130;

/// Says what a signal asks of the process, or tells it. Windows only ever sends `End`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(windows, expect(dead_code))]
pub enum Signal {
    /// The process should end. The number is the exit code that a shell would report.
    End(u8),
    /// The process should suspend itself, as after Ctrl-Z. It runs on until it calls [`stop`].
    Suspend,
    /// The process was suspended, and is running again.
    Continued,
    /// The terminal's window has a new size.
    Resized,
}
