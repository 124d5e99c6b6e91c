fn main() -> std::process::ExitCode {
    tictactoe::cli::run()
}

/// musl's own allocator is slow, most of all with several threads.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;
