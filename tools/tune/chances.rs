//! Both networks are fitted to a chance of winning. This module gives the chance that a network
//! predicts, and the chance that it should have predicted, which is its *target*.

use tictactoe::engine::win_chance;

use crate::games::PlayedGame;

/// A position's target moves this share of the way from its own chance to the next position's
/// target.
const HINDSIGHT: f64 = 0.7;

/// Returns the chance of winning that a network's `output` stands for. This is the logistic
/// function.
pub fn predicted_chance(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

/// Returns the mover's target before each turn of `game`. It blends the chance that the search gave
/// the position with the target of the next, so that it also reflects how the game went on.
pub fn targets_with_hindsight(game: &PlayedGame) -> Vec<Option<f64>> {
    let mut targets = Vec::new();
    let mut next_target: Option<f64> = None;

    for turn in game.turns.iter().rev() {
        let searched_chance = turn.score.map(win_chance);
        let target = match (searched_chance, next_target) {
            (Some(searched), Some(next)) => Some(searched + HINDSIGHT * (next - searched)),
            _ => searched_chance.or(next_target),
        };
        targets.push(target);
        // In the position before this one, the other side is to move.
        next_target = target.map(|chance| 1.0 - chance);
    }
    targets.reverse();
    targets
}
