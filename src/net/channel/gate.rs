//! Deciding whom a host lets in: one guest who knows the open code, and from then on whoever has
//! the key that was made from that code.
//!
//! A right guess does not close the code. The connection may yet be cut before the guest has learnt
//! that it was let in, and then the code is all that the guest has. The code closes when the guest
//! first speaks in the match, by which time it has stored the key.
//!
//! These words are used here:
//!
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - The *code* is the nine digits that the host shows and the guest types.
//! - The *key* is the secret that both sides make from the code, and use to reconnect.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::credentials::{Code, Key};

/// A code is spent by this many wrong guesses.
const MAX_WRONG_GUESSES: u8 = 5;
/// How many times in a row the gate replaces a code that wrong guesses have spent. After that, only
/// the person can ask for another. Otherwise a program could go on guessing, five at a time, until
/// it got in.
const MAX_RENEWALS: u8 = 3;

/// The code and the key that a host accepts at present. All the host's threads share one gate.
pub struct Gate {
    /// The first three digits of every code that this gate opens.
    host_number: u16,
    state: Mutex<GateState>,
    on_code_change: Box<dyn Fn(CodeChange) + Send + Sync>,
}

/// What a gate reports when it opens a new code, or when wrong guesses spend one.
pub struct CodeChange {
    /// The code that is open now. There is none after too much guessing.
    pub code: Option<Code>,
    /// Whether wrong guesses spent the code before it.
    pub follows_guesses: bool,
}

#[derive(Default)]
struct GateState {
    open_code: Option<Code>,
    /// How many wrong guesses the open code has had.
    wrong_guesses: u8,
    /// How many codes in a row wrong guesses have spent.
    spent_codes: u8,
    key: Option<Key>,
}

impl Gate {
    /// Returns a gate with no code open. If the match is being resumed, `key` is its stored key.
    pub fn new(
        host_number: u16,
        key: Option<Key>,
        on_code_change: impl Fn(CodeChange) + Send + Sync + 'static,
    ) -> Self {
        Self {
            host_number,
            state: Mutex::new(GateState { key, ..GateState::default() }),
            on_code_change: Box::new(on_code_change),
        }
    }

    /// Returns the code that a guest may use, if one is open.
    pub fn code(&self) -> Option<Code> {
        self.lock().open_code
    }

    /// Returns the key of the guest who was let in last.
    pub fn key(&self) -> Option<Key> {
        self.lock().key
    }

    /// Opens a new code in place of any other. The key goes on working until somebody uses the
    /// code.
    pub fn open_a_new_code(&self) {
        let mut state = self.lock();
        state.open_code = Some(Code::random(self.host_number));
        state.wrong_guesses = 0;
        state.spent_codes = 0;
        (self.on_code_change)(CodeChange { code: state.open_code, follows_guesses: false });
    }

    /// Closes the open code, now that the guest who has this key is in the match. Nothing happens if
    /// another guest has replaced the key meanwhile.
    pub fn close_behind(&self, key: Key) {
        let mut state = self.lock();
        if state.key == Some(key) {
            state.open_code = None;
        }
    }

    /// Judges one guess at `code`, and returns what `verify` returned if the guess was right.
    ///
    /// `key` is the key that the handshake made from the code, and `verify` returns `Some` if the
    /// guest has made the same key. A right guess makes `key` the gate's key.
    ///
    /// `verify` is called only while that code is open, and with the gate locked. So no more than
    /// five guesses are verified even if many arrive together.
    pub fn judge_guess<T>(
        &self,
        code: Code,
        key: Key,
        verify: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let mut state = self.lock();
        if state.open_code != Some(code) {
            return None;
        }

        let verified = verify();
        if verified.is_some() {
            state.key = Some(key);
        } else {
            self.count_wrong_guess(&mut state);
        }
        verified
    }

    /// Counts a wrong guess, and replaces the code if that guess has spent it.
    fn count_wrong_guess(&self, state: &mut GateState) {
        state.wrong_guesses += 1;
        if state.wrong_guesses < MAX_WRONG_GUESSES {
            return;
        }

        state.wrong_guesses = 0;
        state.spent_codes += 1;
        if state.spent_codes <= MAX_RENEWALS {
            state.open_code = Some(Code::random(self.host_number));
        } else {
            state.open_code = None;
        }
        (self.on_code_change)(CodeChange { code: state.open_code, follows_guesses: true });
    }

    fn lock(&self) -> MutexGuard<'_, GateState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gate_with_an_open_code() -> Gate {
        let gate = Gate::new(7, None, |_| {});
        gate.open_a_new_code();
        gate
    }

    #[test]
    fn a_program_that_never_stops_guessing_has_twenty_guesses_tested() {
        let gate = gate_with_an_open_code();
        let first_code = gate.code().unwrap();

        let mut tested = 0;
        for _ in 0..1000 {
            let code = gate.code().unwrap_or(first_code);
            gate.judge_guess(code, Key::default(), || {
                tested += 1;
                None::<()>
            });
        }
        assert_eq!(tested, 20);
        assert_eq!(gate.code(), None);
    }

    #[test]
    fn a_code_works_until_its_guest_is_in_the_match() {
        let gate = gate_with_an_open_code();
        let code = gate.code().unwrap();

        let guess_right = || gate.judge_guess(code, Key::default(), || Some(()));
        assert_eq!(guess_right(), Some(()));
        assert_eq!(guess_right(), Some(()));
        gate.close_behind(Key::default());
        assert_eq!(guess_right(), None);
    }

    #[test]
    fn a_right_guess_that_is_cut_off_gives_nobody_more_wrong_ones() {
        let gate = gate_with_an_open_code();
        let code = gate.code().unwrap();

        for _ in 0..MAX_WRONG_GUESSES {
            assert_eq!(gate.judge_guess(code, Key::default(), || Some(())), Some(()));
            gate.judge_guess(code, Key::default(), || None::<()>);
        }
        assert_eq!(gate.judge_guess(code, Key::default(), || Some(())), None);
    }
}
