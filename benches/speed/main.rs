//! The program's speed and memory against its targets. It reads /proc, so it needs Linux.

#[cfg(target_os = "linux")]
mod commands;
#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/binary/pty.rs"]
mod pty;
#[cfg(target_os = "linux")]
mod screen;

fn main() {
    #[cfg(target_os = "linux")]
    {
        let history = measure::long_history();
        // `cargo bench -- screen` or `-- commands` runs one half.
        let is_only = |half| std::env::args().any(|argument| argument == half);
        if !is_only("commands") {
            screen::run(history.path());
        }
        if !is_only("screen") {
            commands::run(history.path());
        }
    }
    #[cfg(not(target_os = "linux"))]
    println!("This benchmark needs Linux.");
}
