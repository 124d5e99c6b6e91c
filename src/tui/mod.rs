//! The full-screen game.
//!
//! A key travels one way: `input` → `router`, by the `keymap` → an action → `app` → `view`. The
//! `event_loop` carries it, and hands slow work to the `worker`.

mod app;
mod event_loop;
mod hotspots;
mod input;
mod keymap;
mod router;
mod terminal;
mod view;
mod worker;

pub use app::{DEFAULT_PLAYERS, Launch, Opening, Run, Speed};
pub use event_loop::run;
pub use keymap::key_help;
pub use view::Look;

#[cfg(test)]
mod testing;
