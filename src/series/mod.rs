//! Many games under one setup: playing them out, scoring them, and their exact odds.

pub mod batch;
mod lanes;
mod odds;
mod playout;
mod score;
mod setup;
mod tables;
mod tally;

pub use odds::Odds;
pub use playout::{Generator, Played, Playout};
pub use score::Score;
pub use setup::{First, Numbers, Setup};
pub use tally::Tally;
