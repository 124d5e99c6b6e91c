//! Starting a program with every signal as it is by default.
//!
//! A process inherits the signals that its parent ignores or blocks. `nohup` ignores SIGHUP, a script's
//! background job ignores SIGINT and SIGQUIT, and `$(...)` at a prompt ignores the signals of job
//! control. A shell cannot undo that, and Rust can only with `unsafe`, so Python does it.

const SCRIPT: &str = "
import os, signal, sys
for number in signal.valid_signals():
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, signal.SIG_DFL)
signal.pthread_sigmask(signal.SIG_SETMASK, [])
os.execvp(sys.argv[1], sys.argv[1:])
";

/// The first words of a command that resets the signals, and then becomes the command that follows.
pub const DEFAULT_SIGNALS_LAUNCHER: [&str; 4] = ["python3", "-I", "-c", SCRIPT];
