//! The static evaluation: what the patterns on the board promise the side to move.

use super::map::ThreatMap;
use super::weights::{PAIR_ROWS, PARTS, ROWS, SCALE};

/// A score is for the side to move. Beyond this bound it is a win or a loss that the search has
/// seen, and within it an estimate.
pub const DECISIVE: i32 = 20_000;

/// The chance of winning that a score stands for.
pub fn chance(score: i32) -> f64 {
    1.0 / (1.0 + (-f64::from(score) / f64::from(SCALE)).exp())
}

impl ThreatMap {
    pub fn evaluate(&self) -> i32 {
        let mut parts = 0;
        for (column, mark) in [self.turn(), self.turn().other()].into_iter().enumerate() {
            let threats = self.counts(mark).into_iter().zip(&ROWS[PAIR_ROWS..]);
            parts += self.value(mark)[column];
            parts += threats.map(|(count, row)| i32::from(count > 0) * row[column]).sum::<i32>();
        }
        (parts / PARTS).clamp(-DECISIVE / 2, DECISIVE / 2)
    }

    /// The score of a win in so many plies. The more cells are left, the sooner it came.
    pub const fn win_in(&self, plies: u16) -> i32 {
        DECISIVE + 100 + self.free_count() as i32 - plies as i32
    }
}
