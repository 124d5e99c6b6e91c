//! Ignoring keys and clicks that are made by reflex, and would act on a screen not yet seen.
//!
//! These are ignored:
//!
//! - the second of two presses on the move that ends a game, or on the answer after it;
//! - the Enter after a typed "yes" or "no", whose first letter has already answered;
//! - the second half of a double click.
//!
//! All times count from the start of the program.

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::action::Action;

/// A press that comes within this time is a reflex. It is longer than a double tap, and shorter than
/// it takes to read a new screen and decide.
const REFLEX_TIME: Duration = Duration::from_millis(500);
/// The longest pause between the keys of a word. Someone who is spelling one out may type slowly.
const SPELLING_PAUSE: Duration = Duration::from_millis(1500);

/// The recent event, if any, after which some keys are ignored.
#[derive(Clone, Copy, Default)]
pub enum Debounce {
    /// No key is ignored.
    #[default]
    Off,
    /// A game ended at this time. Enter and Space are ignored for a moment, however often they come.
    GameEnded(Duration),
    /// A question was answered with Enter or Space. One more press is ignored, if it comes at once.
    Confirmed { at: Duration },
    /// A question was answered with a letter, which may be the start of "yes" or "no".
    Spelling {
        last_letter_at: Duration,
        /// The letters of the word that have not been typed yet.
        remaining_letters: &'static str,
        /// How soon after the last letter an Enter counts as the end of the word.
        enter_within: Duration,
    },
}

impl Debounce {
    /// Returns the state after a question was answered with `answer` at the time `at`.
    pub const fn answered(answer: Action, at: Duration) -> Self {
        let remaining_letters = match answer {
            Action::Yes => "es",
            Action::No => "o",
            _ => return Self::Confirmed { at },
        };
        Self::Spelling { last_letter_at: at, remaining_letters, enter_within: REFLEX_TIME }
    }

    /// Takes note of a key, and returns whether it must be ignored. Any key that does not carry on
    /// the reflex or the word turns the debounce off.
    pub fn should_ignore(&mut self, key: KeyCode, now: Duration) -> bool {
        let is_confirm_key = matches!(key, KeyCode::Enter | KeyCode::Char(' '));
        let previous = std::mem::replace(self, Self::Off);

        match previous {
            Self::Off => false,
            Self::GameEnded(ended_at) => {
                let is_reflex = is_confirm_key && now < ended_at + REFLEX_TIME;
                if is_reflex {
                    *self = previous;
                }
                is_reflex
            }
            Self::Confirmed { at } => is_confirm_key && now < at + REFLEX_TIME,
            Self::Spelling { last_letter_at, remaining_letters, enter_within } => {
                if key == KeyCode::Enter {
                    return now < last_letter_at + enter_within;
                }
                if now < last_letter_at + SPELLING_PAUSE {
                    self.continue_spelling(remaining_letters, key, now);
                }
                // A letter itself is never ignored, because it may also begin a cell's name.
                false
            }
        }
    }

    /// Goes on with the word if `key` is the first of its `remaining_letters`.
    fn continue_spelling(&mut self, remaining_letters: &'static str, key: KeyCode, now: Duration) {
        if let KeyCode::Char(letter) = key
            && let Some(remaining_letters) = remaining_letters.strip_prefix(letter)
        {
            let enter_within = SPELLING_PAUSE;
            *self = Self::Spelling { last_letter_at: now, remaining_letters, enter_within };
        }
    }

    /// Returns whether the last key was a letter of a typed "yes" or "no".
    pub const fn is_spelling(self) -> bool {
        matches!(self, Self::Spelling { .. })
    }
}

/// Remembers the last click, in order to ignore the second half of a double click.
#[derive(Default)]
pub struct DoubleClickFilter {
    last: Option<Click>,
}

#[derive(Clone, Copy)]
struct Click {
    position: Position,
    action: Action,
    at: Duration,
}

impl DoubleClickFilter {
    /// Takes note of a click that would do `action`, and returns whether it must be ignored. That is
    /// so if it lands on something new that the click just before it has opened.
    pub fn should_ignore(&mut self, position: Position, action: Action, now: Duration) -> bool {
        let previous = self.last;
        self.last = Some(Click { position, action, at: now });
        let Some(previous) = previous else {
            return false;
        };

        let is_double_click = position == previous.position && now < previous.at + REFLEX_TIME;
        let lands_on_something_new = action != previous.action;
        is_double_click && lands_on_something_new
    }
}
