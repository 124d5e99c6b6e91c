//! A pattern is what one mark on a free cell would make in all four directions, and a threat is
//! what that amounts to.
//!
//! These words are used here:
//!
//! - A *shape* is what a mark on a free cell would make along one row, column or diagonal, such as
//!   three in a row.
//! - A *four* lacks one mark of a line, whatever the line length, so it must be blocked at once.
//! - An *open four* can be completed on either of two cells.
//! - A *three* lacks two marks of a line, and is *open* if one more mark would leave two ways to
//!   complete it.
//! - A *two* lacks three marks of a line.

use strum::VariantArray;

use super::shape::LaneShape;

const BITS_PER_SHAPE: usize = 4;
const SHAPE_MASK: u16 = (1 << BITS_PER_SHAPE) - 1;

/// A pattern packs the shapes that a mark would make in the four directions. Direction 0 has the
/// lowest bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u16);

/// A threat is the most forcing thing that a mark would make. They are listed from weakest to
/// strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Threat {
    /// The mark would not even make a two.
    None,
    /// The mark would build on another, but force nothing.
    Quiet,
    /// The mark would make one open three.
    OpenThree,
    /// The mark would make open threes in two directions.
    DoubleThree,
    /// The mark would leave one way to complete a line.
    Four,
    /// The mark would make a four in one direction and an open three in another.
    FourThree,
    /// The mark would leave two ways to complete a line, by an open four or by two fours.
    Fork,
    /// The mark would complete a line.
    Win,
}

impl Threat {
    pub const COUNT: usize = Self::VARIANTS.len();
}

impl Pattern {
    /// This is the number of different patterns.
    pub const COUNT: usize = 1 << u16::BITS;

    /// Returns every pattern, in the order of their indices.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u16::MAX).map(Self)
    }

    /// Returns a number below [`Self::COUNT`] that no other pattern has.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Returns this pattern with its shape in one `direction` replaced.
    pub const fn with_shape(self, direction: usize, shape: LaneShape) -> Self {
        let shift = BITS_PER_SHAPE * direction;
        let other_directions = self.0 & !(SHAPE_MASK << shift);
        Self(other_directions | ((shape as u16) << shift))
    }

    /// Returns the shape in each direction.
    pub fn shapes(self) -> [LaneShape; 4] {
        [0, 1, 2, 3].map(|direction| {
            let shape_number = (self.0 >> (BITS_PER_SHAPE * direction)) & SHAPE_MASK;
            LaneShape::VARIANTS[usize::from(shape_number)]
        })
    }

    /// Returns the pattern with the same shapes, in the order that gives the lowest index.
    pub fn sorted(self) -> Self {
        let mut shapes = self.shapes();
        shapes.sort_unstable();

        let mut bits = 0;
        for shape in shapes {
            bits = (bits << BITS_PER_SHAPE) | shape as u16;
        }
        Self(bits)
    }

    /// Counts the directions in which the shape is `weakest` or stronger.
    pub fn count_at_least(self, weakest: LaneShape) -> usize {
        self.shapes().into_iter().filter(|&shape| shape >= weakest).count()
    }

    pub fn threat(self) -> Threat {
        let makes_at_least = |shape| self.count_at_least(shape) > 0;
        let fours = self.count_at_least(LaneShape::Four);
        let open_threes = self.count_at_least(LaneShape::OpenThree) - fours;

        if makes_at_least(LaneShape::Five) {
            Threat::Win
        } else if makes_at_least(LaneShape::OpenFour) || fours >= 2 {
            Threat::Fork
        } else if fours == 1 && open_threes >= 1 {
            Threat::FourThree
        } else if fours == 1 {
            Threat::Four
        } else if open_threes >= 2 {
            Threat::DoubleThree
        } else if open_threes == 1 {
            Threat::OpenThree
        } else if makes_at_least(LaneShape::ClosedTwo) {
            Threat::Quiet
        } else {
            Threat::None
        }
    }
}
