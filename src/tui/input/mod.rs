//! From the terminal's events to actions.

mod action;
mod cursor;
mod debounce;
mod decoder;
pub mod keymap;
mod move_entry;

pub use action::{Action, Direction, Hotspots, Scroll, Viewport};
pub use cursor::Cursor;
pub use debounce::{Clicks, Debounce};
pub use decoder::{Decoder, Input, matters};
pub use keymap::{Context, Hint};
pub use move_entry::{MoveEntry, Typed};
