//! The program in a pseudo-terminal. These tests run only on Unix.

mod history;
mod job_control;
mod remote;
mod screen;
