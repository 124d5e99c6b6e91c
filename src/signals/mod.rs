//! Signals: that the process should end, stop or go on, or that its window has a new size.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::*;

/// As a shell reports Ctrl-C.
pub const INTERRUPTED: u8 = 130;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(windows, expect(dead_code))]
pub enum Signal {
    /// With the exit code that a shell would report.
    End(u8),
    /// The process goes on running until it calls [`stop`].
    Stop,
    Continued,
    Resized,
}
