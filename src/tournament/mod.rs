//! Judging players: against each other, and against every line of play.

mod check;
mod crosstable;
mod examinee;
mod openings;

mod ratings;
mod round_robin;
mod verdict;

pub use check::{MOST_CHECKED_CELLS, check};
pub use crosstable::{Crosstable, EntrantTally};
pub use openings::Openings;

pub use round_robin::{Encounter, Tournament};
pub use verdict::{Example, Sample, Verdict};
