//! Keys pressed out of habit, which must do nothing: the Enter after a typed "yes" or "no", and
//! the second of two presses on the move that ends a game, or on the answer after it.

use std::time::Duration;

use super::Action;

/// Longer than a double tap, and shorter than it takes to read a new screen and decide.
const REFLEX: Duration = Duration::from_millis(500);
/// Someone who is spelling a word out may type slowly.
const SPELLING: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Habit {
    word_until: Duration,
    letters_until: Duration,
    result_until: Duration,
}

impl Habit {
    pub fn result_shown(&mut self, now: Duration) {
        self.result_until = now + REFLEX;
    }

    pub fn answered(&mut self, now: Duration) {
        self.word_until = now + REFLEX;
    }

    /// The action that was meant, if any. `Enter` comes out as `Confirm`.
    pub fn filter(&mut self, action: Action, now: Duration) -> Option<Action> {
        let before = std::mem::take(self);
        match action {
            Action::Yes | Action::No => {
                self.letters_until = now + SPELLING;
                Some(action)
            }
            Action::Spell if now < before.letters_until => {
                (self.word_until, self.letters_until) = (now + SPELLING, now + SPELLING);
                None
            }
            Action::Spell => None,
            Action::Enter if now < before.word_until => None,
            Action::Enter | Action::Confirm if now < before.result_until => {
                *self = before;
                None
            }
            Action::Enter => Some(Action::Confirm),
            _ => Some(action),
        }
    }
}
