//! Whom the host lets in: the holder of the open code, once, and from then on the holder of its key.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::net::{Code, Key};

const MOST_GUESSES: u8 = 5;
/// After so many codes in a row are spent by guessing, only the person can ask for another. Otherwise a
/// program could go on guessing, five at a time, until it got in.
const MOST_RENEWALS: u8 = 3;

pub struct Gate {
    number: u16,
    state: Mutex<State>,
    /// Told of each new code, and whether guesses spent the last.
    report: Box<dyn Fn(Option<Code>, bool) + Send + Sync>,
}

#[derive(Default)]
struct State {
    code: Option<Code>,
    wrong_guesses: u8,
    renewals: u8,
    key: Option<Key>,
}

impl Gate {
    pub fn new(
        number: u16,
        key: Option<Key>,
        report: impl Fn(Option<Code>, bool) + Send + Sync + 'static,
    ) -> Self {
        Self {
            number,
            state: Mutex::new(State { key, ..State::default() }),
            report: Box::new(report),
        }
    }

    pub fn code(&self) -> Option<Code> {
        self.state().code
    }

    pub fn key(&self) -> Option<Key> {
        self.state().key
    }

    /// The key goes on working until somebody uses the code.
    pub fn open_a_new_code(&self) {
        let mut state = self.state();
        *state = State { code: Some(Code::fresh(self.number)), key: state.key, ..State::default() };
        (self.report)(state.code, false);
    }

    /// For when the friend is back without it.
    pub fn withdraw_the_code(&self) {
        self.state().code = None;
    }

    /// One guess at a code, which gave this key. It is `tested` only while that code is open, and under the
    /// lock, so guesses that come together are no more than five either.
    pub fn guess<T>(&self, code: Code, key: Key, tested: impl FnOnce() -> Option<T>) -> Option<T> {
        let mut state = Some(self.state()).filter(|state| state.code == Some(code))?;
        let passed = tested();
        state.wrong_guesses += 1;
        if passed.is_some() {
            *state = State { key: Some(key), ..State::default() };
        } else if state.wrong_guesses == MOST_GUESSES {
            state.code = (state.renewals < MOST_RENEWALS).then(|| Code::fresh(self.number));
            (state.wrong_guesses, state.renewals) = (0, state.renewals + 1);
            (self.report)(state.code, true);
        }
        passed
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_never_stops_guessing_has_twenty_guesses_tested() {
        let (gate, mut tested) = (Gate::new(7, None, |_, _| {}), 0);
        gate.open_a_new_code();
        let first = gate.code().unwrap();
        for _ in 0..1000 {
            gate.guess(gate.code().unwrap_or(first), Key::default(), || {
                tested += 1;
                None::<()>
            });
        }
        assert_eq!((tested, gate.code()), (20, None));
    }

    #[test]
    fn a_code_lets_one_guest_in() {
        let gate = Gate::new(7, None, |_, _| {});
        gate.open_a_new_code();
        let code = gate.code().unwrap();
        assert_eq!(
            [(); 2].map(|()| gate.guess(code, Key::default(), || Some(()))),
            [Some(()), None]
        );
    }
}
