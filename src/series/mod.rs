//! Many games under one setup: playing them out, scoring them, and their exact odds.

pub mod batch;
mod interval;
mod lanes;
mod odds;
mod playout;
mod python;
mod score;
mod setup;
mod tables;
mod tally;

pub use interval::interval;
pub use odds::Odds;
pub use playout::{Played, Playout};
pub use python::PythonGames;
pub use score::Score;
pub use setup::{First, Generator, Numbers, Setup};
pub use tally::Tally;
