//! The moves of a position that are mirror images of each other.

use itertools::Itertools;

use super::Position;
use crate::game::{Cells, Spot};

impl Position {
    /// The symmetries of the board that leave every mark as it is.
    pub fn symmetries(&self) -> impl Iterator<Item = usize> {
        let keeps =
            move |cell, turn| self.mark_at(self.rules.turned(cell, turn)) == self.mark_at(cell);
        let centre = self.target().map(|board| Spot { board, place: 4 }.cell());
        let keeps_target =
            move |turn| centre.is_none_or(|cell| self.rules.turned(cell, turn) == cell);
        (0..8).filter(move |&turn| {
            keeps_target(turn) && self.taken().iter().all(|cell| keeps(cell, turn))
        })
    }

    /// One of each group of these `cells` that a symmetry makes alike.
    pub fn without_twins(&self, cells: Cells) -> Cells {
        let symmetries = self.symmetries().collect_vec();
        let twins = |cell| symmetries.iter().map(move |&turn| self.rules.turned(cell, turn));
        cells.filter(|cell| twins(cell).all(|twin| twin >= cell || !cells.contains(twin)))
    }

    /// These `cells`, and all that a symmetry makes like them.
    pub fn with_twins(&self, cells: Cells) -> Cells {
        self.symmetries()
            .flat_map(|turn| cells.iter().map(move |cell| self.rules.turned(cell, turn)))
            .collect()
    }
}
