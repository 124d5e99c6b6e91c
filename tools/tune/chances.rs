//! Both networks are fitted to a chance of winning. This module gives the chance that a network
//! predicts, and the chance that it should have predicted, which is its *target*.

/// A position's target moves this share of the way from its own chance to the next position's
/// target.
const HINDSIGHT: f64 = 0.7;

/// Returns the chance of winning that a network's `output` stands for. This is the logistic
/// function.
pub fn predicted_chance(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

/// Returns a position's target. It blends the chance that the search gave the position with the
/// target of the next position in the game, if there is one. Both must be for the same side.
pub fn target_with_hindsight(searched_chance: f64, next_target: Option<f64>) -> f64 {
    match next_target {
        Some(next_target) => searched_chance + HINDSIGHT * (next_target - searched_chance),
        None => searched_chance,
    }
}
