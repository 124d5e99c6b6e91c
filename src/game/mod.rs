//! The rules, for any width, height and line length. Every other module plays through these.

mod cell;
#[expect(clippy::module_inception, reason = "the file is named for the type that it holds")]
mod game;
mod mark;
mod names;
mod position;
mod rules;

pub use cell::{Cell, Cells};
pub use game::Game;
pub use mark::{BySide, Mark, Outcome};
pub use names::Labels;
pub use position::{IllegalMove, Position, Unreachable};
pub use rules::{DIRECTIONS, Rules, RulesError, Variant};

#[cfg(test)]
pub mod testing;
