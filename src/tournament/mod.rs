//! Judging players: against each other, and against every line of play.

mod check;
mod examinee;
mod openings;
mod parallel;
mod ratings;
mod round_robin;
mod table;

pub use check::{Example, MOST_CHECKED_CELLS, Verdict, check};
pub use openings::Openings;
pub use parallel::in_order;
pub use round_robin::{Encounter, Tournament};
pub use table::{Standing, Table};
