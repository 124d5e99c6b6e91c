//! This module finds what is certain: the threat that a mark on each free cell would make, and the
//! wins that threats force.
//!
//! The words are those of five in a row, whatever the length of a line:
//!
//! - A *four* lacks one mark of a line, so the other side must block it at once. The cell that
//!   would complete it is its *finisher*.
//! - A *fork* leaves two finishers, which one move cannot both block. It is either two fours, or an
//!   *open four*: a four that can be completed at either end.
//! - A *three* lacks two marks. An *open three* threatens to become an open four, so the other side
//!   must block it or make a four of its own.
//! - A *two* lacks three marks, and a *one* is a mark that is alone in its lines.
//! - A *lane* is a whole row, column or diagonal.
//!
//! Each part builds on the one before. A [`LaneShape`] is what a mark would make along one lane. A
//! [`Pattern`] is its shapes in all four directions, and amounts to a [`Threat`]. The [`ThreatMap`]
//! keeps the pattern of every free cell, from which the [`Situation`] says what the mover is forced
//! to do. The [`ThreatProver`] and `vcf` look for wins by a series of threats.
//!
//! The *mover* is the side whose turn it is.

mod lane;
mod map;
mod pattern;
mod prover;
mod shape;
mod situation;
mod totals;
mod vcf;

pub use map::{LastMoves, ThreatMap};
pub use pattern::{Pattern, Threat};
pub use prover::ThreatProver;
pub use shape::LaneShape;
pub use situation::{FORK_LOSS_PLIES, FORK_WIN_PLIES, LINE_LOSS_PLIES, LINE_WIN_PLIES, Situation};
pub use vcf::score_of_win_by_fours;
