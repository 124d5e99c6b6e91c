//! Games under one setup: playing each to its end, and keeping the score.

mod driver;
mod interval;
mod python;
mod round;
mod score;
mod setup;
mod tally;

pub use driver::{advance, play_out};
pub use interval::interval;
pub use python::PythonGames;
pub use round::Round;
pub use score::RunningScore;
pub use setup::{First, Generator, Numbers, Setup};
pub use tally::Tally;
