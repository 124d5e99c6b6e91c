//! The forced win that can be stepped through while exploring.

use crate::game::{Cell, Mark, Position};
use crate::tui::model::Job;

/// A position, and the moves from it to the end of the game. They are empty if no win is proven.
pub struct ForcedLine(pub Option<(Position, Vec<Cell>)>);

impl ForcedLine {
    fn from(&self, position: &Position) -> Option<&[Cell]> {
        self.0.as_ref().filter(|(known, _)| known == position).map(|(_, line)| &line[..])
    }

    pub fn job(&self, position: &Position) -> Option<Job> {
        (position.outcome().is_none() && self.from(position).is_none())
            .then_some(Job::ForcedLine(*position))
    }

    pub fn winner(&self, position: &Position) -> Option<Mark> {
        self.from(position)?.iter().copied().fold(*position, Position::after).outcome()?.winner()
    }

    pub fn take_next(&mut self, position: &Position) -> Option<Cell> {
        let (&cell, rest) = self.from(position)?.split_first()?;
        self.0 = Some((position.after(cell), rest.to_vec()));
        Some(cell)
    }
}
