//! The only part of the full-screen game that touches the terminal, files, threads and the clock.

mod event_loop;
pub mod job_runner;
mod link_owner;
mod repaint;
pub mod storage;
mod terminal;
mod worker;

pub use event_loop::run;
