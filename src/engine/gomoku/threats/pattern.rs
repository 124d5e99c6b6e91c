//! What one mark on a free cell would make in all four directions, and what that threatens.

use strum::VariantArray;

use super::shape::Shape;

/// Four shapes, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(pub u16);

/// The most forcing thing that a mark would make, from weakest to strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum Threat {
    None,
    /// It builds on another mark, but forces nothing.
    Quiet,
    OpenThree,
    DoubleThree,
    Four,
    FourThree,
    /// An open four or two fours: two ways to complete a line.
    Fork,
    Win,
}

impl Threat {
    pub const COUNT: usize = Self::VARIANTS.len();
}

impl Pattern {
    pub const fn with(self, direction: usize, shape: Shape) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | (shape as u16) << (4 * direction))
    }

    pub fn shapes(self) -> [Shape; 4] {
        [0, 4, 8, 12].map(|shift| Shape::VARIANTS[usize::from(self.0 >> shift & 15)])
    }

    /// The same shapes, in the order that gives the least number.
    pub fn sorted(self) -> Self {
        let mut shapes = self.shapes();
        shapes.sort_unstable();
        Self(shapes.into_iter().fold(0, |bits, shape| bits << 4 | shape as u16))
    }

    /// In how many directions it makes at least this shape.
    pub fn count(self, least: Shape) -> usize {
        self.shapes().into_iter().filter(|&shape| shape >= least).count()
    }

    pub fn threat(self) -> Threat {
        match (self.count(Shape::Four), self.count(Shape::OpenThree)) {
            _ if self.count(Shape::Five) > 0 => Threat::Win,
            _ if self.count(Shape::OpenFour) > 0 => Threat::Fork,
            (2.., _) => Threat::Fork,
            (1, 2..) => Threat::FourThree,
            (1, _) => Threat::Four,
            (0, 2..) => Threat::DoubleThree,
            (0, 1) => Threat::OpenThree,
            _ if self.count(Shape::ClosedTwo) > 0 => Threat::Quiet,
            _ => Threat::None,
        }
    }
}
