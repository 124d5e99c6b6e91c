//! The `tictactoe` program. All of its work is done by the library's `cli` module.

use std::process::ExitCode;

/// Builds for musl use this allocator, because musl's own is slow, most of all with several threads.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

fn main() -> ExitCode {
    tictactoe::cli::run()
}
