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
/// A game can be taken as decided once either side's expected score is below this.
const HOPELESS_CHANCE: f64 = 0.15;

/// Returns the plies of the drops that matter. `ratings` rates every position, for the side to move.
pub fn drops_that_matter(game: &Game, ratings: &[Rating]) -> Vec<usize> {
    let size_at = |ply: usize| RatingChange::at_ply(ratings, ply).size_of_drop();

    let mut plies = Vec::new();
    for side in Mark::BOTH {
        let mut drops: Vec<usize> = game.plies_of(side).collect();
        drops.retain(|&ply| is_drop_in_open_game(ratings, ply));
        drops.sort_by(|&first, &second| size_at(second).total_cmp(&size_at(first)));
        for (rank, ply) in drops.into_iter().enumerate() {
            if rank < DROPS_MARKED_FOR_A_SIDE || size_at(ply) > LARGE_DROP {
                plies.push(ply);
            }
        }
    }
    plies
}

/// Returns the expected score below which a side has no real hope. The side that moves second on 15x15
/// starts with little, and has not lost until it has lost half of that.
pub fn hopeless_chance(chance_at_start: f64) -> f64 {
    HOPELESS_CHANCE.min(chance_at_start / 2.0)
}

/// Returns whether the side that moves at `ply` had no real hope even before that move.
pub fn is_already_lost(ratings: &[Rating], ply: usize) -> bool {
    let movers_first_ply = ply % 2;
    ratings[ply].chance() <= hopeless_chance(ratings[movers_first_ply].chance())
}

/// Returns whether the mover's chances fell by more than noise, in a game that was not yet decided.
fn is_drop_in_open_game(ratings: &[Rating], ply: usize) -> bool {
    let change = RatingChange::at_ply(ratings, ply);
    let is_still_won = change.after.chance() > 1.0 - HOPELESS_CHANCE;
    let is_open =
        change.before.value == Value::Unknown && !is_already_lost(ratings, ply) && !is_still_won;
    is_open && change.size_of_drop() >= SMALLEST_DROP
}
