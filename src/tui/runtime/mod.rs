//! All that touches the terminal, files, threads and the clock.

mod event_loop;
mod link_owner;
pub mod storage;
mod terminal;
pub mod worker;

pub use event_loop::run;
