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
mod released;
#[cfg(target_os = "linux")]
mod screen;

fn main() {
    #[cfg(target_os = "linux")]
    {
        let history = measure::long_history();
        // `cargo bench -- screen`, `-- commands` or `-- released` runs one part.
        let named = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
        let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
        if is_wanted("screen") {
            screen::run(history.path());
        }
        if is_wanted("commands") {
            commands::run(history.path());
        }
        if is_wanted("released") {
            released::run();
        }
    }
    #[cfg(not(target_os = "linux"))]
    println!("This benchmark needs Linux.");
}
