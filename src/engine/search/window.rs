//! The window of an alpha-beta search is the range of scores that still matter.
//!
//! The *mover* is the side whose turn it is. A *score* is an estimate, in points, of how good a
//! position is for the side to move.

/// This number is greater than any score, and still fits the 16 bits that a table keeps.
pub const INFINITY: i32 = 30_000;

/// A search must give the exact score only if it lies strictly between `alpha` and `beta`. A score
/// outside the window is only a bound, and the true score may lie further out.
#[derive(Clone, Copy)]
pub struct Window {
    /// The mover is already sure of this score by another line, so nothing lower matters.
    pub alpha: i32,
    /// The opponent can hold the mover to this score by another line, so nothing higher matters.
    pub beta: i32,
}

/// A position's true score lies between these bounds, both included.
#[derive(Clone, Copy)]
pub struct ScoreBounds {
    pub lower: i32,
    pub upper: i32,
}

impl Window {
    /// Returns the window that reaches `radius` to either side of `centre`, but not past infinity.
    pub fn around(centre: i32, radius: i32) -> Self {
        let alpha = (centre - radius).max(-INFINITY);
        let beta = (centre + radius).min(INFINITY);
        Self { alpha, beta }
    }

    /// Returns this window as the other side sees it, for searching the position after a move.
    #[inline]
    pub const fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Returns the null window that tests whether a score is above this window's `alpha`.
    #[inline]
    pub const fn null_at_alpha(self) -> Self {
        Self { alpha: self.alpha, beta: self.alpha + 1 }
    }

    /// Returns whether this window is null, which means that it contains no score. A search with it
    /// only finds on which side the score lies.
    #[inline]
    pub const fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }

    #[inline]
    pub const fn contains(self, score: i32) -> bool {
        self.alpha < score && score < self.beta
    }

    /// Narrows the window once the mover is sure of `score`.
    #[inline]
    pub fn raise_alpha_to(&mut self, score: i32) {
        self.alpha = self.alpha.max(score);
    }

    /// Returns what is known of the true score, after a search with this window gave `score`.
    #[inline]
    pub const fn bounds_from(self, score: i32) -> ScoreBounds {
        let lower = if score > self.alpha { score } else { -INFINITY };
        let upper = if score < self.beta { score } else { INFINITY };
        ScoreBounds { lower, upper }
    }
}
