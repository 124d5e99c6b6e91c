//! How good a position or a move is for the side that has it.

use crate::engine::{DECISIVE, Value, chance};

/// A move is far worse than another if it costs this much of the chance of winning.
const FAR_WORSE: f64 = 0.3;

/// What is proven, and the search's score.
#[derive(Clone, Copy)]
pub(super) struct Rating {
    pub value: Value,
    pub score: i32,
}

impl Rating {
    pub const fn of(value: Value, estimate: i32) -> Self {
        let score = match value {
            Value::Win(_) => 2 * DECISIVE,
            Value::Loss(_) => -2 * DECISIVE,
            Value::Draw => 0,
            Value::Unknown => estimate,
        };
        Self { value, score }
    }

    pub const fn for_last_move(self) -> Self {
        Self::of(self.value.for_last_move(), -self.score)
    }

    /// Only a proof gives 0 or 1.
    pub fn chance(self) -> f64 {
        let share = (1000.0 * chance(self.score)).round() / 1000.0;
        if self.value == Value::Unknown { share.clamp(0.01, 0.99) } else { share }
    }

    pub fn is_far_below(self, score: i32) -> bool {
        chance(score) - chance(self.score) > FAR_WORSE
            || (self.score < -DECISIVE && score > -DECISIVE)
    }
}
