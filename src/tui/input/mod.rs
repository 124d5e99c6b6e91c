//! Turns the terminal's events into actions.

mod action;
mod cursor;
mod debounce;
mod decoder;
mod hotspots;
pub mod keymap;
mod move_entry;

pub use action::{Action, Direction, Scroll};
pub use cursor::Cursor;
pub use debounce::{Clicks, Debounce};
pub use decoder::{Decoder, Input, matters};
pub use hotspots::{Hotspots, Viewport};
pub use keymap::{Context, Hint};
pub use move_entry::{MoveEntry, Typed};
