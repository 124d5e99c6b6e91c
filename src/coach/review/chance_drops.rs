//! This module finds the estimated mistakes in a game of ultimate.
//!
//! In ultimate the chances drift by many small steps, so no one size of drop makes a mistake. Instead,
//! each side's few largest drops are marked, if a longer search confirms them.

use super::mistake::Mistake;
use super::move_evaluation::alternatives;
use super::rating::{Rating, RatingChange, SEARCH_NODES, search_for_best_move};
use crate::engine::{Cancel, Oracle, SHORT_PROOF_NODES, Value};
use crate::game::{Game, Mark};

const MOST_DROPS_FOR_A_SIDE: usize = 3;
/// A drop in the expected score that is smaller than this is within the search's noise.
const SMALLEST_DROP: f64 = 0.07;
/// A game is decided once either side's expected score is below this.
const HOPELESS_CHANCE: f64 = 0.15;

/// The move at `ply` lowered the mover's expected score by `size`.
struct ChanceDrop {
    ply: usize,
    size: f64,
}

/// Returns the plies of each side's largest drops, which are still to be confirmed. There are none
/// unless the game is ultimate. `ratings` holds the rating of every position, for the side to move.
pub fn plies_of_largest_drops(game: &Game, ratings: &[Rating]) -> Vec<usize> {
    if !game.rules().is_ultimate() {
        return Vec::new();
    }

    let mut plies = Vec::new();
    for side in Mark::BOTH {
        let mut drops = drops_from_unproven_positions(game, side, ratings);
        drops.sort_by(|first, second| second.size.total_cmp(&first.size));
        for largest in drops.iter().take(MOST_DROPS_FOR_A_SIDE) {
            plies.push(largest.ply);
        }
    }
    plies
}

/// Returns the significant drops that `side` caused in positions where nothing was proven.
fn drops_from_unproven_positions(game: &Game, side: Mark, ratings: &[Rating]) -> Vec<ChanceDrop> {
    let mut drops = Vec::new();
    for ply in game.plies_of(side) {
        let change = RatingChange::at_ply(ratings, ply);
        if change.before.value == Value::Unknown && is_significant_drop(change) {
            drops.push(ChanceDrop { ply, size: size_of_drop(change) });
        }
    }
    drops
}

fn size_of_drop(change: RatingChange) -> f64 {
    change.before.chance() - change.after.chance()
}

/// Returns whether the mover's chances fell by more than noise, in a game that was not yet decided.
fn is_significant_drop(change: RatingChange) -> bool {
    let was_already_lost = change.before.chance() < HOPELESS_CHANCE;
    let is_still_won = change.after.chance() > 1.0 - HOPELESS_CHANCE;
    !was_already_lost && !is_still_won && size_of_drop(change) >= SMALLEST_DROP
}

/// Searches the move at `ply` and its alternatives for longer. Returns the mistake if the drop is still
/// significant, and the best alternative is not proven to lose. `first_rating` is the rating that the
/// move has had until now.
pub fn confirm_drop(
    game: &Game,
    ply: usize,
    first_rating: Rating,
    cancel: &Cancel,
) -> Option<Mistake> {
    let position = game.position_at(ply);
    let better = search_for_best_move(&position, alternatives(game, ply), SEARCH_NODES, cancel)?;

    let played_rating = if first_rating.value == Value::Unknown {
        let played_cell = game.moves()[ply];
        let played = search_for_best_move(&position, played_cell.into(), SEARCH_NODES, cancel)?;
        Rating::estimated(played.score)
    } else {
        first_rating
    };
    let change = RatingChange { before: Rating::estimated(better.score), after: played_rating };
    if !is_significant_drop(change) {
        return None;
    }

    let value_of_better =
        Oracle::new(&position, cancel).value_of_move(better.cell, SHORT_PROOF_NODES);
    if value_of_better.is_loss() {
        return None;
    }
    Some(Mistake::new(game, ply, change, better.cell.into(), cancel))
}
