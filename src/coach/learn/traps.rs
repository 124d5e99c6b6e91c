//! The traps of 3x3, and which of them can still be set against one person's way of playing.
//!
//! A *choice* is a position in which the learner is to move and has no line to complete or to block. A
//! *trap* is a choice in which some move loses and some move does not. Positions that are rotations or
//! reflections of each other count as one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::lesson::LEARNER;
use crate::coach::puzzle::CanonicalPosition;
use crate::coach::rule_of_thumb::Advice;
use crate::engine::{Cancel, Oracle};
use crate::game::{Cell, Cells, Mark, Position, Rules};

/// For every choice that safe play can reach: whether it is a trap, or can lead to one.
static CAN_LEAD_TO_A_TRAP: LazyLock<BTreeMap<CanonicalPosition, bool>> = LazyLock::new(|| {
    let mut choices = BTreeMap::new();
    for first_to_move in Mark::BOTH {
        find_traps(&Position::new(Rules::CLASSIC, first_to_move), &mut choices);
    }
    choices
});

/// A way of playing is the safe answers that one person has given to the choices that they have met.
#[derive(Clone, Default)]
pub struct WayOfPlaying {
    /// For each choice, the position that the person's latest answer to it led to.
    answers: BTreeMap<CanonicalPosition, Position>,
    traps_avoided: usize,
}

impl WayOfPlaying {
    /// Notes a safe move. It replaces any earlier answer to the same choice.
    pub fn record(&mut self, position: &Position, cell: Cell) {
        if !is_choice(position) {
            return;
        }
        let earlier = self.answers.insert(CanonicalPosition::of(position), position.after(cell));
        if earlier.is_none() && is_trap(position) {
            self.traps_avoided += 1;
        }
    }

    /// Returns how many different traps the person has met and answered safely.
    pub const fn traps_avoided(&self) -> usize {
        self.traps_avoided
    }

    /// Returns how many games from this position it would take to try every trap that is left, and every
    /// unanswered choice that could lead to one. It supposes that the person repeats their answers, and
    /// follows the rules of thumb where they have given none. It is 0 only if nothing is left to try.
    pub fn games_needed(&self, position: &Position) -> usize {
        self.count_games(position, &mut BTreeSet::new())
    }

    /// Counts for [`Self::games_needed`]. `counted` holds the learner's turns that have been counted
    /// already, since two orders of moves can lead to the same one.
    fn count_games(&self, position: &Position, counted: &mut BTreeSet<CanonicalPosition>) -> usize {
        if is_decided(position) {
            return 0;
        }
        if position.turn() != LEARNER {
            let mut games = 0;
            for cell in position.free().iter() {
                games += self.count_games(&position.after(cell), counted);
            }
            return games;
        }

        let canonical = CanonicalPosition::of(position);
        if !counted.insert(canonical.clone()) {
            return 0;
        }
        if let Some(block) = forced_block(position) {
            return self.count_games(&position.after(block), counted);
        }
        if let Some(after_answer) = self.answers.get(&canonical) {
            return self.count_games(after_answer, counted);
        }
        if !CAN_LEAD_TO_A_TRAP[&canonical] {
            return 0;
        }
        // The game that tries this choice goes on to the first of those that follow it.
        let after_likely_answer = position.after(move_by_rules_of_thumb(position));
        self.count_games(&after_likely_answer, counted).max(1)
    }
}

/// Returns whether a trap can be reached from this position if the learner plays safely. It notes the same
/// for every choice on the way.
fn find_traps(position: &Position, choices: &mut BTreeMap<CanonicalPosition, bool>) -> bool {
    if is_decided(position) {
        return false;
    }
    if position.turn() != LEARNER {
        return find_traps_after(position, position.free(), choices);
    }
    if let Some(block) = forced_block(position) {
        return find_traps(&position.after(block), choices);
    }

    let canonical = CanonicalPosition::of(position);
    if let Some(&known) = choices.get(&canonical) {
        return known;
    }
    let has_later_trap = find_traps_after(position, safe_moves(position), choices);
    let can_lead_to_a_trap = has_later_trap || is_trap(position);
    choices.insert(canonical, can_lead_to_a_trap);
    can_lead_to_a_trap
}

/// Runs [`find_traps`] after each of these moves, and returns whether any of them can lead to a trap.
fn find_traps_after(
    position: &Position,
    moves: Cells,
    choices: &mut BTreeMap<CanonicalPosition, bool>,
) -> bool {
    let mut has_found_one = false;
    for cell in moves.iter() {
        has_found_one |= find_traps(&position.after(cell), choices);
    }
    has_found_one
}

/// Returns whether the game is over, or the learner is about to complete a line.
fn is_decided(position: &Position) -> bool {
    if position.outcome().is_some() {
        return true;
    }
    position.turn() == LEARNER && !position.completing_cells(LEARNER).is_empty()
}

/// Returns the cell in which the learner must block. After safe play there is never more than one.
fn forced_block(position: &Position) -> Option<Cell> {
    position.completing_cells(LEARNER.other()).iter().next()
}

fn is_choice(position: &Position) -> bool {
    !is_decided(position) && forced_block(position).is_none()
}

/// Returns whether the learner, who is to move, is in a trap.
pub fn is_trap(position: &Position) -> bool {
    is_choice(position) && safe_moves(position) != position.free()
}

/// Returns the moves that do not lose against best play.
pub fn safe_moves(position: &Position) -> Cells {
    // The solver knows all of 3x3, so the prover is never asked.
    let prover_nodes = 0;
    let cancel = Cancel::default();
    let mut oracle = Oracle::new(position, &cancel);
    position.free().filter(|cell| !oracle.value_of_move(cell, prover_nodes).is_loss())
}

/// Returns the first move that the rules of thumb recommend or, if they are not safe in this position,
/// the first safe move.
fn move_by_rules_of_thumb(position: &Position) -> Cell {
    let safe = safe_moves(position);
    let candidates = match Advice::if_right(position, safe) {
        Some(advice) => advice.cells,
        None => safe,
    };
    candidates.iter().next().expect("only safe moves lead here")
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Returns every trap that can be reached from a position, if in each choice the learner may play any
    /// of the moves that `answers` gives.
    pub fn traps_from(
        position: &Position,
        answers: &impl Fn(&Position) -> Cells,
    ) -> BTreeSet<CanonicalPosition> {
        let mut traps = BTreeSet::new();
        if is_decided(position) {
            return traps;
        }
        let moves = if position.turn() != LEARNER {
            position.free()
        } else if let Some(block) = forced_block(position) {
            block.into()
        } else {
            if is_trap(position) {
                traps.insert(CanonicalPosition::of(position));
            }
            answers(position)
        };
        for cell in moves.iter() {
            traps.extend(traps_from(&position.after(cell), answers));
        }
        traps
    }

    fn count_traps(first_to_move: Mark, answers: impl Fn(&Position) -> Cells) -> usize {
        traps_from(&Position::new(Rules::CLASSIC, first_to_move), &answers).len()
    }

    #[test]
    fn there_are_24_traps_for_the_side_that_starts_and_21_for_the_other() {
        assert_eq!(count_traps(LEARNER, safe_moves), 24);
        assert_eq!(count_traps(LEARNER.other(), safe_moves), 21);
    }

    #[test]
    fn whoever_takes_the_centre_and_else_a_corner_meets_seven_traps() {
        let by_the_rules = |position: &Position| move_by_rules_of_thumb(position).into();
        assert_eq!(count_traps(LEARNER, by_the_rules), 0);
        assert_eq!(count_traps(LEARNER.other(), by_the_rules), 7);
    }
}
