//! The state that screens share, and the slow work and the effects that they can ask for.

mod effect;
mod friend;
mod job;
mod learning;
mod link;
mod pace;
mod person;
mod remote_play;
mod saves;
mod scored_series;
mod session;
mod settings;
mod startup;

pub use effect::{Effect, LinkEffect, StorageEffect};
pub use friend::{Friend, Presence};
pub use job::{Answer, Job};
pub use link::{LinkNews, LinkState, OnFailure};
pub use pace::{AutoplayRun, Speed};
pub use scored_series::FinalScores;
pub use session::Session;
pub use settings::DEFAULT_PLAYERS;
pub use startup::Startup;
