//! An exact search remembers, for each position, how soon a side can force a win.
//!
//! A *ply* is one move by one side.

/// Ply bounds hold what is known about how many plies one side needs to force a win in one
/// position.
#[derive(Clone, Copy)]
pub struct PlyBounds {
    /// This is the fewest plies that are known to be enough.
    pub enough: u8,
    /// This is the most plies that are known to be too few.
    pub too_few: u8,
}

impl PlyBounds {
    /// These are the bounds of a position that has not been searched.
    pub const UNKNOWN: Self = Self { enough: u8::MAX, too_few: 0 };

    /// Returns whether the side can force a win within `plies`, or `None` if the bounds do not say.
    #[inline]
    pub fn wins_within(self, plies: u32) -> Option<bool> {
        if plies >= u32::from(self.enough) {
            Some(true)
        } else if plies <= u32::from(self.too_few) {
            Some(false)
        } else {
            None
        }
    }

    /// Records whether a search found that the side can force a win within `plies`.
    #[inline]
    pub const fn record(&mut self, plies: u32, wins: bool) {
        if wins {
            self.enough = plies as u8;
        } else {
            self.too_few = plies as u8;
        }
    }
}
