//! The rules, for any width, height and line length. Every other module plays through these.

mod cell;
mod mark;
mod move_list;
mod moves;
mod names;
mod notation;
mod position;
mod rules;

pub use cell::{Cell, Cells};
pub use mark::{BySide, Mark, Outcome};
pub use moves::Game;
pub use names::Labels;
pub use notation::{Splitter, parse_position};
pub use position::{IllegalMove, Position};
pub use rules::{DIRECTIONS, Rules, RulesError, Variant};

#[cfg(test)]
pub mod testing;
