//! This benchmark measures the program's speed and memory, and prints each figure beside its target.
//! It reads /proc, so it needs Linux.
//!
//! It has four parts. `cargo bench -- screen`, `-- commands`, `-- turning-points` or `-- released` runs
//! only that one.

#[cfg(target_os = "linux")]
mod commands;
#[cfg(target_os = "linux")]
mod inputs;
#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/binary/pty.rs"]
mod pty;
#[cfg(target_os = "linux")]
mod released;
#[cfg(target_os = "linux")]
mod report;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod turning_points;

#[cfg(target_os = "linux")]
fn main() {
    let history = inputs::long_history();

    if is_wanted("screen") {
        screen::run(history.path());
    }
    if is_wanted("commands") {
        commands::run(history.path());
    }
    if is_wanted("turning-points") {
        turning_points::run();
    }
    if is_wanted("released") {
        released::run();
    }
}

/// Returns whether the command line names this part of the benchmark, or names no part at all.
#[cfg(target_os = "linux")]
fn is_wanted(part: &str) -> bool {
    // Cargo adds options of its own, such as `--bench`.
    let named_parts: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    named_parts.is_empty() || named_parts.iter().any(|name| name == part)
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark needs Linux.");
}
