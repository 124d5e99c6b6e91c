//! Keys pressed by reflex, which must do nothing: the second of two presses on the move that ends
//! a game or on the answer after it, the Enter after a typed "yes" or "no", and the second half of
//! a double click.

use std::time::Duration;

use crossterm::event::KeyCode::{self, Char, Enter};
use ratatui::layout::Position;

use super::action::Action;

/// Longer than a double tap, and shorter than it takes to read a new screen and decide.
const REFLEX: Duration = Duration::from_millis(500);
/// Someone who is spelling a word out may type slowly.
const SPELLING: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Default)]
pub enum Debounce {
    #[default]
    Off,
    /// A game has just ended.
    Result(Duration),
    /// The prompt was answered by Enter or Space.
    Confirmed(Duration),
    /// It was answered by a letter, which may begin a word.
    Word { at: Duration, rest: &'static str, enter_within: Duration },
}

impl Debounce {
    pub const fn answered(answer: Action, at: Duration) -> Self {
        match answer {
            Action::Yes => Self::Word { at, rest: "es", enter_within: REFLEX },
            Action::No => Self::Word { at, rest: "o", enter_within: REFLEX },
            _ => Self::Confirmed(at),
        }
    }

    pub fn swallows(&mut self, key: KeyCode, now: Duration) -> bool {
        match (std::mem::take(self), key) {
            (Self::Result(at), Enter | Char(' ')) if now < at + REFLEX => {
                *self = Self::Result(at);
                true
            }
            (Self::Confirmed(at), Enter | Char(' ')) => now < at + REFLEX,
            (Self::Word { at, enter_within, .. }, Enter) => now < at + enter_within,
            // The letter itself goes on, because it may also begin a cell's name.
            (Self::Word { at, rest, .. }, Char(c))
                if rest.starts_with(c) && now < at + SPELLING =>
            {
                *self = Self::Word { at: now, rest: &rest[1..], enter_within: SPELLING };
                false
            }
            _ => false,
        }
    }

    pub const fn is_spelling(self) -> bool {
        matches!(self, Self::Word { .. })
    }
}

#[derive(Default)]
pub struct Clicks(Option<(Position, Action, Duration)>);

impl Clicks {
    /// Whether this click would land on what the one just before it opened.
    pub fn swallows(&mut self, position: Position, action: Action, now: Duration) -> bool {
        let last = self.0.replace((position, action, now));
        last.is_some_and(|(at, did, when)| at == position && did != action && now < when + REFLEX)
    }
}
