//! Positions that are mirror images of each other have the same value, so the solver gives them one
//! key and solves only one of them.
//!
//! These words are used here:
//!
//! - The *root* is the position that the solver was asked about.
//! - A *slot* is a cell that is free at the root. The slots are numbered from 0, so that a set of
//!   them fits in one word.
//! - A *node* is a position that a search visits.
//! - A *mirror image* of a position is the same position rotated or reflected.

use super::lines::slot_of;
use crate::game::{Mark, Position};

/// A square board has this many symmetries, counting the one that changes nothing.
const SYMMETRIES: usize = 8;

/// This is the number of the symmetry that changes nothing.
const IDENTITY: usize = 0;

/// In an image, each slot has one bit for X's mark and one for O's.
const BITS_PER_SLOT: usize = 2;

/// Mirror images hold the marks that were played since the root, once for each symmetry. Each image
/// is a number with two bits for each slot: the lower for X's mark, and the higher for O's.
#[derive(Clone, Copy)]
pub struct MirrorImages([u64; SYMMETRIES]);

impl MirrorImages {
    /// These are the images of the root, where no mark has been played yet.
    pub const EMPTY: Self = Self([0; SYMMETRIES]);

    /// Returns, for each slot of `root`, the images of a single X on that slot.
    pub fn of_each_slot(root: &Position) -> Vec<Self> {
        // Only a symmetry that leaves the root unchanged is of use. Every node still has all eight
        // images, so each of the others is replaced by the identity, which only repeats an image.
        let usable_symmetries: Vec<usize> = root.symmetries().collect();
        let symmetries: [usize; SYMMETRIES] = std::array::from_fn(|symmetry| {
            if usable_symmetries.contains(&symmetry) { symmetry } else { IDENTITY }
        });

        let free = root.free();
        let mut images_by_slot = Vec::new();
        for cell in free {
            let images = symmetries.map(|symmetry| {
                let mirrored_cell = root.rules().apply_symmetry(cell, symmetry);
                1 << (BITS_PER_SLOT * slot_of(mirrored_cell, free))
            });
            images_by_slot.push(Self(images));
        }
        images_by_slot
    }

    /// Returns these images with `mark` added on one slot. `slot_images` is that slot's entry from
    /// [`Self::of_each_slot`].
    #[inline]
    pub fn with_mark(&self, mark: Mark, slot_images: &Self) -> Self {
        // The slot's images are those of an X. Shifting them up one bit makes them those of an O.
        let shift = mark as u32;
        Self(std::array::from_fn(|symmetry| self.0[symmetry] | (slot_images.0[symmetry] << shift)))
    }

    /// Returns the least of the images, which is the same number for a position and its mirror
    /// images.
    #[inline]
    pub fn least(&self) -> u64 {
        self.0.into_iter().fold(u64::MAX, u64::min)
    }
}
