//! The full-screen game.
//!
//! The `runtime` hands each event to the `app`, which uses `input` to turn it into an action for the
//! screen on top. The `screens` change the `model`, and draw it with `widgets` and `drawing`. The state
//! machine of turn, autoplay and prompt is in `screens/game/state.rs`.

mod app;
mod drawing;
mod input;
mod model;
mod runtime;
mod screens;
#[cfg(test)]
mod tests;
mod widgets;

pub use drawing::theme::Appearance;
pub use input::keymap::key_help;
pub use model::{AutoplayRun, DEFAULT_PLAYERS, Speed, Startup};
pub use runtime::run;
pub use screens::{Route, Start};
