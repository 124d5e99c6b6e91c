//! Plays many games between computers as fast as they will go, and works out their exact odds.
//!
//! A [`Batch`] shares its games among threads, and each thread plays its share with a
//! [`Playout`]. When both sides move at random, the playout takes one of three fast paths: `tables`
//! on 3x3, `ultimate` in ultimate, and `lanes` on any other board. A fast path uses the dice
//! exactly as the `random` player does, one roll for each move, and so gives exactly the same
//! games.
//!
//! These words are used here:
//!
//! - A *batch* is a range of numbered games that are played under the same rules and players.
//! - A *playout* plays games to their end on one thread.
//! - A game's *dice* are its seeded random numbers, and a *roll* is one of them.

mod batch;
mod lanes;
mod odds;
mod playout;
mod tables;
mod ultimate;

pub use batch::{Batch, GameWriter};
pub use odds::Odds;
pub use playout::{FinishedGame, Playout};
