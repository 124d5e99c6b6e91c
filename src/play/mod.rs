//! Games under one setup: playing each to its end, and keeping the score.

mod act;
mod driver;
mod interval;
mod python;
mod round;
mod score;
mod series;
mod setup;
mod tally;

pub use act::{Act, ActNotAllowed, Change, Proposal};
pub use driver::{advance, play_out};
pub use interval::interval;
pub use python::PythonGames;
pub use round::Round;
pub use score::RunningScore;
pub use series::{GamesToPlay, LOGGED_GAMES, Series, Snapshot};
pub use setup::{First, Generator, Numbers, Setup};
pub use tally::Tally;
