//! Turns the terminal's events into actions.

mod action;
mod cursor;
mod debounce;
mod decoder;
mod hotspots;
pub mod keymap;
mod move_entry;
mod text_field;

pub use action::{Action, Direction, Scroll};
pub use cursor::Cursor;
pub use debounce::{Debounce, DoubleClickFilter};
pub use decoder::{Decoder, Input, is_worth_waking_for};
pub use hotspots::{Hotspots, Viewport};
pub use keymap::{Context, Hint};
pub use move_entry::{KeyOutcome, MoveEntry};
pub use text_field::TextField;
