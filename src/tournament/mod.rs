//! Judging players: against each other, and against every line of play.

mod check;
mod crosstable;
mod examinee;
mod openings;
mod parallel;
mod ratings;
mod round_robin;

pub use check::{Example, MOST_CHECKED_CELLS, Verdict, check};
pub use crosstable::{Crosstable, EntrantTally};
pub use openings::Openings;
pub use parallel::in_order;
pub use round_robin::{Encounter, Tournament};
