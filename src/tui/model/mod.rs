//! The state that screens share, and the slow work that they can ask for.

mod effect;
mod job;
mod learning;
mod open_series;
mod pace;
mod saves;
mod session;
mod settings;
mod startup;

pub use effect::{Effect, LinkEffect};
pub use job::{Answer, Job};
pub use open_series::SCORED;
pub use pace::{Run, Speed};
pub use saves::SittingOffer;
pub use session::Session;
pub use settings::DEFAULT_PLAYERS;
pub use startup::Startup;
