//! Finds the moves of a position that are mirror images of each other.
//!
//! Two cells are *twins* if a rotation or reflection that leaves the position unchanged takes one
//! to the other. Twins are equally good moves, so a search needs to look at only one of them.
//!
//! In ultimate, the *target* is the small board in which the next move must be made.

use super::Position;
use crate::game::geometry::SYMMETRY_COUNT;
use crate::game::{Cells, Spot};

impl Position {
    /// Yields the rotations and reflections that leave this position unchanged. They are numbered
    /// as [`Rules::apply_symmetry`](crate::game::Rules::apply_symmetry) takes them.
    pub fn symmetries(&self) -> impl Iterator<Item = usize> {
        (0..SYMMETRY_COUNT)
            .filter(|&symmetry| self.keeps_target(symmetry) && self.keeps_marks(symmetry))
    }

    /// Returns whether a symmetry leaves ultimate's target board where it is. That is true if there
    /// is no target.
    fn keeps_target(&self, symmetry: usize) -> bool {
        let Some(target) = self.target_board() else {
            return true;
        };
        let centre = Spot::centre_of(target).cell();
        self.rules.apply_symmetry(centre, symmetry) == centre
    }

    /// Returns whether a symmetry takes every mark to a mark of the same side.
    fn keeps_marks(&self, symmetry: usize) -> bool {
        self.taken().iter().all(|cell| {
            let image = self.rules.apply_symmetry(cell, symmetry);
            self.mark_at(image) == self.mark_at(cell)
        })
    }

    /// Returns `cells` with only the lowest-numbered one left of each group that are mirror images
    /// of each other in this position.
    pub fn without_mirror_images(&self, cells: Cells) -> Cells {
        let mut kept = cells;
        for symmetry in self.symmetries() {
            for cell in cells {
                let twin = self.rules.apply_symmetry(cell, symmetry);
                if twin < cell && cells.contains(twin) {
                    kept.remove(cell);
                }
            }
        }
        kept
    }

    /// Returns `cells` together with all their mirror images in this position.
    pub fn with_mirror_images(&self, cells: Cells) -> Cells {
        let mut with_twins = cells;
        for symmetry in self.symmetries() {
            for cell in cells {
                with_twins.insert(self.rules.apply_symmetry(cell, symmetry));
            }
        }
        with_twins
    }
}
