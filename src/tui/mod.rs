//! The full-screen game.
//!
//! The `event_loop` hands each event to the `app`, which turns it into an action for the screen on
//! top. The `screens` draw with `widgets`, and slow work goes to the `worker`. The state machine of
//! welcome, turn, autoplay and prompt is in `screens/game/state.rs`.

mod action;
mod app;
mod board_view;
mod debounce;
mod event_loop;
mod input;
mod job;
mod keymap;
mod layout;
mod move_entry;
mod pace;
mod replay;
mod round;
mod screen;
mod screens;
mod session;
mod standings;
mod surface;
mod terminal;
mod theme;
mod tips;
mod widgets;
mod worker;

pub use app::Launch;
pub use event_loop::run;
pub use keymap::key_help;
pub use pace::{Run, Speed};
pub use screen::{Route, Start};
pub use screens::DEFAULT_PLAYERS;
pub use theme::Look;

#[cfg(test)]
mod tests;
