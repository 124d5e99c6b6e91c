//! Many games between computers, played as fast as they will go, and their exact odds.

mod batch;
mod lanes;
mod odds;
mod playout;
mod tables;
mod ultimate;

pub use batch::{Batch, Listing};
pub use odds::Odds;
pub use playout::{Played, Playout};
