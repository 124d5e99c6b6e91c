//! Repeating a trial that a busy machine can spoil.
//!
//! A few tests are about the program's own time limits, so they cannot do without the clock. A pause of
//! the machine spoils one attempt, whereas a fault in the program spoils them all.

const MOST_ATTEMPTS: usize = 30;

/// Returns the first result of `attempt` that `is_usable`. If there is none it returns the last, on
/// which the test's assertions then fail.
pub fn retry_until<T>(attempt: impl Fn() -> T, is_usable: impl Fn(&T) -> bool) -> T {
    for _ in 1..MOST_ATTEMPTS {
        let result = attempt();
        if is_usable(&result) {
            return result;
        }
    }
    attempt()
}
