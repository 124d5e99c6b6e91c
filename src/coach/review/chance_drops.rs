//! Which drops in a side's chances are worth marking, where nothing is proven.
//!
//! In a long game the chances drift by many small steps, so no one size of drop makes a mistake. Every
//! large drop is marked, and each side's few largest of the rest. Once a game is decided, none is.

use super::rating::{LARGE_DROP, Rating, RatingChange};
use crate::engine::Value;
use crate::game::{Game, Mark};

/// Of a side's drops, so many are marked even if they are not large.
const DROPS_MARKED_FOR_A_SIDE: usize = 3;
/// A drop in the expected score that is smaller than this is within the search's noise.
const SMALLEST_DROP: f64 = 0.1;
/// A game is decided once either side's expected score is below this.
const HOPELESS_CHANCE: f64 = 0.15;

/// Returns the plies of the drops that matter. `ratings` rates every position, for the side to move.
pub fn drops_that_matter(game: &Game, ratings: &[Rating]) -> Vec<usize> {
    let size_at = |ply: usize| RatingChange::at_ply(ratings, ply).size_of_drop();

    let mut plies = Vec::new();
    for side in Mark::BOTH {
        let mut drops: Vec<usize> = game.plies_of(side).collect();
        drops.retain(|&ply| is_drop_in_open_game(RatingChange::at_ply(ratings, ply)));
        drops.sort_by(|&first, &second| size_at(second).total_cmp(&size_at(first)));
        for (rank, ply) in drops.into_iter().enumerate() {
            if rank < DROPS_MARKED_FOR_A_SIDE || size_at(ply) > LARGE_DROP {
                plies.push(ply);
            }
        }
    }
    plies
}

/// Returns whether the mover had no real hope even before the move.
pub fn is_already_lost(change: RatingChange) -> bool {
    change.before.chance() < HOPELESS_CHANCE
}

/// Returns whether the mover's chances fell by more than noise, in a game that was not yet decided.
fn is_drop_in_open_game(change: RatingChange) -> bool {
    let is_still_won = change.after.chance() > 1.0 - HOPELESS_CHANCE;
    let is_open =
        change.before.value == Value::Unknown && !is_already_lost(change) && !is_still_won;
    is_open && change.size_of_drop() >= SMALLEST_DROP
}
