//! The state that screens share, and the slow work that they can ask for.

mod job;
mod pace;

mod session;
mod standings;

pub use crate::play::Round;
pub use job::{Answer, GamesToPlay, Job, LOGGED_GAMES};
pub use pace::{Run, Speed};
pub use session::{DEFAULT_PLAYERS, Effect, LinkEffect, Session, Startup};
pub use standings::Standings;
