//! Judging players: against each other, and against every line of play.

mod check;
mod round_robin;

pub use check::{MOST_CHECKED_CELLS, Verdict, check};
pub use round_robin::{Standing, Tournament};
