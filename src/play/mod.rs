//! Playing games under one setup, and keeping their score.
//!
//! A [`Setup`] says what is played and by whom. A [`Series`] is the games that are played under it,
//! and each of those is a [`Round`]. People change a series through [`Act`]s. A round's [`Authors`] say
//! whose each of its moves is.

mod authors;
mod driver;
mod numbers;
mod python;
mod round;
mod score;
mod series;
mod setup;
mod tally;

pub use authors::{Author, Authors};
pub use driver::{apply_reply, play_out};
pub use numbers::GameNumbers;
pub use python::PythonGames;
pub use round::{Round, remote_game_id};
pub use score::RunningScore;
pub use series::{
    Act, ActNotAllowed, Change, GamesToPlay, LOGGED_GAMES, Proposal, Series, Snapshot,
};
pub use setup::{Generator, Setup, StartRule};
pub use tally::{Tally, confidence_interval};
