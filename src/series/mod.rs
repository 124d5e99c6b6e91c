//! Many games under one setup: playing them out, scoring them, and their exact odds. Also
//! tournaments, and checking a player on every line of play.

pub mod batch;
mod check;
mod driver;
mod interval;
mod lanes;
mod odds;
mod playout;
mod python;
mod score;
mod setup;
mod tables;
mod tally;
mod tournament;

pub use check::{MOST_CHECKED_CELLS, Verdict, check};
pub use driver::{advance, play_out};
pub use interval::interval;
pub use odds::Odds;
pub use playout::{Played, Playout};
pub use python::PythonGames;
pub use score::Score;
pub use setup::{First, Generator, Numbers, Setup};
pub use tally::Tally;
pub use tournament::{Standing, Tournament};
