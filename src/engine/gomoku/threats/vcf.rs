//! A victory by continuous fours (VCF) is a win in which every move of the attacker makes a four.
//! The defender never has a choice, so such a win is cheap to look for even when it is long. The
//! alpha-beta search looks for one at its leaves.
//!
//! These words are used here:
//!
//! - The *attacker* is the side whose win is being looked for, and the *defender* is the other.
//! - The *mover* is the side whose turn it is.
//! - A *four* lacks one mark of a line, whatever the line length, so it must be blocked at once.
//! - A *three* lacks two marks of a line, and is *open* if one more mark would leave two ways to
//!   complete it.
//! - The *map*, a `ThreatMap`, is a position that knows what a mark on each free cell would
//!   threaten.

use super::map::ThreatMap;
use super::shape::LaneShape;
use super::situation::Situation;
use crate::engine::Budget;
use crate::game::Cell;

/// The attacker gives up after this many fours.
const MAX_FOURS: u16 = 10;

/// Returns the mover's score if it has a victory by continuous fours. Only promising fours are
/// tried, so `None` proves nothing. The map is left as it was.
pub fn score_of_win_by_fours(map: &mut ThreatMap, budget: &mut Budget) -> Option<i32> {
    try_each_four(map, budget, MAX_FOURS, None)
}

/// Tries the mover's promising fours, and returns the score of the first that wins. A promising
/// four also makes a three in another direction, and is in line with the `last_four`.
fn try_each_four(
    map: &mut ThreatMap,
    budget: &mut Budget,
    fours_left: u16,
    last_four: Option<Cell>,
) -> Option<i32> {
    for cell in map.cells_making_fours(map.turn()) {
        // The four itself counts as one of the two directions.
        let pattern = map.pattern(map.turn(), cell);
        let also_makes_three = pattern.count_at_least(LaneShape::ClosedThree) >= 2;
        let follows_last_four = last_four.is_none_or(|last| map.rules().share_a_line(last, cell));
        let is_promising = also_makes_three && follows_last_four;
        if !is_promising || budget.is_spent() {
            continue;
        }

        if let Some(score) = try_four(map, budget, fours_left, cell) {
            return Some(score);
        }
    }
    None
}

/// Plays `four` and the block that it forces, and returns the attacker's score if it then wins.
fn try_four(map: &mut ThreatMap, budget: &mut Budget, fours_left: u16, four: Cell) -> Option<i32> {
    budget.spend_node();
    map.play(four);

    let score = match map.situation() {
        Situation::Lost { plies, .. } => Some(map.score_of_win_in(plies)),
        Situation::MustBlock(block) => {
            budget.spend_node();
            map.play(block);
            let score = continue_after_block(map, budget, fours_left - 1, four);
            map.take_back();
            score
        }
        Situation::Wins { .. } | Situation::MustStopFork { .. } | Situation::Open => None,
    };

    map.take_back();
    score
}

/// Goes on with the attack after the defender has blocked the `last_four`, and returns the
/// attacker's score if it wins.
fn continue_after_block(
    map: &mut ThreatMap,
    budget: &mut Budget,
    fours_left: u16,
    last_four: Cell,
) -> Option<i32> {
    let situation = map.situation();
    if let Situation::Wins { plies, .. } = situation {
        return Some(map.score_of_win_in(plies));
    }
    if fours_left == 0 {
        return None;
    }

    match situation {
        Situation::Open | Situation::MustStopFork { .. } => {
            try_each_four(map, budget, fours_left, Some(last_four))
        }
        // The block made a four for the defender. The attack goes on only if blocking that makes a
        // four.
        Situation::MustBlock(cell) if map.cells_making_fours(map.turn()).contains(cell) => {
            try_four(map, budget, fours_left, cell)
        }
        _ => None,
    }
}
