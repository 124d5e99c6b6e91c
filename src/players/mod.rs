//! Who can take a side: a person, one of the levels, or a bot.

pub mod bot;
mod coordinates;
mod fault;
mod name;
mod player;
mod seat;

pub use coordinates::Coordinates;
pub use fault::{BotFault, BotFaultKind};
pub use name::Name;
pub use player::Player;
pub use seat::{Reply, Seat};
