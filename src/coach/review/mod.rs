//! A review lists the mistakes in a game, and each side's chances after every move.
//!
//! `passes` goes through the game. It takes its judgement of each move from `move_evaluation` and, in
//! ultimate, from `chance_drops`. `mistake` describes one bad move, `play_out` shows its reason on the
//! board, and `summary` describes the whole game.

mod chance_drops;
mod mistake;
mod move_evaluation;
mod passes;
mod play_out;
mod rating;
mod summary;

#[cfg(test)]
mod tests;

use crate::engine::Value;
use crate::game::{Game, Outcome};

pub use mistake::{Grade, Mistake};
pub use passes::{review, review_with_progress};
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
}

impl Review {
    /// This empty review stands for a game under rules that this program does not play.
    pub const UNJUDGED: Self = Self {
        mistakes: Vec::new(),
        oversights: Vec::new(),
        chances_of_x: Vec::new(),
        is_finished: true,
        start_value: Value::Unknown,
    };

    /// Adds a remark in the order of play. It replaces any oversight at the same move.
    fn add_remark(&mut self, remark: Mistake) {
        self.oversights.retain(|oversight| oversight.ply != remark.ply);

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

    /// Returns the loser's last mistake or, if nobody lost, the last mistake of either side.
    pub fn turning_point(&self, game: &Game) -> Option<&Mistake> {
        match game.outcome().and_then(Outcome::winner) {
            Some(winner) => self.mistakes.iter().rfind(|mistake| mistake.mover != winner),
            None => self.mistakes.last(),
        }
    }
}
