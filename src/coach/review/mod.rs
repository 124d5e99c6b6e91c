//! A review lists the mistakes in a game, and each side's chances after every move.
//!
//! `passes` goes through the game, and asks `position_evaluation` about each position. `chance_drops` and
//! `turning_point` pick the moves to remark on. `mistake` describes one of them, and `summary` the whole
//! game.

mod chance_drops;
mod mistake;
mod passes;
mod play_out;
mod position_evaluation;
mod rating;
mod summary;
mod turning_point;

#[cfg(test)]
mod tests;

use crate::engine::Value;

pub use mistake::{Grade, Mistake};
pub use passes::{review, review_with_progress, turning_point_with_effort};
pub use play_out::PlayOutStep;

/// A review is what the coach found in one game. Its mistakes and oversights together are called its
/// remarks, and both lists are in the order of play.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// These moves are proven or estimated to have made the mover's result worse.
    pub mistakes: Vec<Mistake>,
    /// These other moves ignored a visible threat, though the result may have been the same.
    pub oversights: Vec<Mistake>,
    /// This is X's expected score, from 0 for a loss to 1 for a win, before the first move and after
    /// each move.
    pub chances_of_x: Vec<f64>,
    /// This is false while the review is still being made, and has only the remarks found so far.
    pub is_finished: bool,
    /// This is what the position after any given opening was worth to the side to move.
    start_value: Value,
    /// This many moves came before the one that decided the game, if one did.
    turning_point_ply: Option<usize>,
}

impl Review {
    /// This empty review stands for a game under rules that this program does not play.
    pub const UNJUDGED: Self = Self {
        mistakes: Vec::new(),
        oversights: Vec::new(),
        chances_of_x: Vec::new(),
        is_finished: true,
        start_value: Value::Unknown,
        turning_point_ply: None,
    };

    /// Adds a remark in the order of play.
    fn add_remark(&mut self, remark: Mistake) {
        let remarks = match remark.grade {
            Grade::Proven | Grade::Estimated => &mut self.mistakes,
            Grade::Oversight => &mut self.oversights,
        };
        let index = remarks.partition_point(|other| other.ply < remark.ply);
        remarks.insert(index, remark);
    }

    /// Returns false for [`Self::UNJUDGED`], and for a review that is still being made.
    pub const fn is_judged(&self) -> bool {
        !self.chances_of_x.is_empty()
    }

    pub fn mistake_at(&self, ply: usize) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.ply == ply)
    }

    /// Returns all the mistakes, and then all the oversights.
    pub fn remarks(&self) -> impl Iterator<Item = &Mistake> {
        self.mistakes.iter().chain(&self.oversights)
    }

    /// Returns the mistake or the oversight that was made after `ply` moves.
    pub fn remark_at(&self, ply: usize) -> Option<&Mistake> {
        self.remarks().find(|remark| remark.ply == ply)
    }

    /// Returns the loser's move that decided the game. There is none if nobody lost, or if no single move
    /// cost the loser five points of their chances.
    pub fn turning_point(&self) -> Option<&Mistake> {
        self.mistake_at(self.turning_point_ply?)
    }
}
