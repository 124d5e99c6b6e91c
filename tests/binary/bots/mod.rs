//! Bots: how they play, how engines differ, and the commands `check` and `match`.

mod check;
mod class;
mod engines;
mod folders;
mod matches;
mod pbrain;
mod playing;
