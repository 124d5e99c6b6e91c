fn main() -> std::process::ExitCode {
    tictactoe::cli::run()
}

/// musl's own allocator takes twice as long to read a history.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;
