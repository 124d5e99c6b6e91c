//! This module has the levels of the computer player, and the one way to ask a level for its move.
//!
//! These words are used here:
//!
//! - The *solver* finds exact values, but only where few cells are free.
//! - A *prover* looks for forced wins where the solver cannot. What it finds is certain, but it
//!   often finds nothing.
//! - The *oracle* says what is proven about a position, by asking the solver or a prover.

use std::time::{Duration, Instant};

use strum::{IntoStaticStr, VariantArray};

use super::solver::{Solver, WholeTree};
use super::{Cancel, Engine, Oracle, SearchLimit, engine_for};
use crate::dice::Roll;
use crate::game::{Cell, Cells, Position, Rules};

/// A level is how well the computer plays. The levels are listed from weakest to strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Level {
    Random,
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Level {
    /// Returns the next level up, or `None` for the strongest.
    pub fn stronger(self) -> Option<Self> {
        Self::VARIANTS.get(self as usize + 1).copied()
    }

    /// Returns a few words on how this level plays under `rules`.
    pub fn description(self, rules: Rules) -> &'static str {
        match self {
            Self::Random => "Picks any free cell",
            Self::Expert if rules.is_tiny() => "Plays perfectly, and sets traps",
            Self::Expert if Solver::always_finishes(rules) => "Plays perfectly",
            _ => engine_for(rules).describe_level(self, rules),
        }
    }
}

/// The casual levels are those between `random` and `expert`. They play sensibly but can be beaten.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CasualLevel {
    Easy,
    Medium,
    Hard,
}

/// Returns true for the hashes of `percentage` positions in a hundred. A casual level uses this to
/// decide when to be careless. It depends on the position alone, so the dice still only break ties.
pub const fn hash_is_in_percentage(position_hash: u64, percentage: u64) -> bool {
    position_hash % 100 < percentage
}

/// A computer chooses moves at any level. It keeps what it has worked out for as long as the rules
/// stay the same. Every position that it is given must be unfinished.
#[derive(Default)]
pub struct Computer {
    cache: Option<RulesCache>,
}

/// This is what a computer keeps from one move to the next under one set of rules.
struct RulesCache {
    rules: Rules,
    whole_tree: WholeTree,
    engine: Box<dyn Engine>,
}

impl Computer {
    /// Returns the move of `level`. The `roll` picks evenly among the level's choices, in the order
    /// of their numbers.
    pub fn choose_move(
        &mut self,
        level: Level,
        position: &Position,
        roll: Roll,
        cancel: &Cancel,
    ) -> Cell {
        let choices = self.best_moves(level, position, cancel);
        roll.pick(choices)
    }

    /// Returns the moves that `level` likes best. They depend on the position alone.
    pub fn best_moves(&mut self, level: Level, position: &Position, cancel: &Cancel) -> Cells {
        let RulesCache { whole_tree, engine, .. } = self.cache_for(position.rules());
        match level {
            Level::Random => position.legal_moves(),
            Level::Easy => engine.casual_moves(CasualLevel::Easy, position, cancel),
            Level::Medium => engine.casual_moves(CasualLevel::Medium, position, cancel),
            Level::Hard => engine.casual_moves(CasualLevel::Hard, position, cancel),
            Level::Expert if position.rules().is_tiny() => whole_tree.best_moves(position),
            Level::Expert => expert_moves(engine.as_mut(), position, cancel),
        }
    }

    /// Returns the moves that `expert` likes best after thinking for up to `time`. None of its
    /// tables takes more than `max_table_bytes`.
    pub fn best_moves_within(
        &mut self,
        position: &Position,
        time: Duration,
        max_table_bytes: usize,
    ) -> Cells {
        let started = Instant::now();
        let rules = position.rules();
        let engine = self.cache_for(rules).engine.as_mut();

        // Where the solver always finishes, its answer is perfect and deserves most of the time.
        // Elsewhere a proof is rare, so most of the time is left to the search.
        let time_for_proofs = if Solver::always_finishes(rules) { time * 3 / 4 } else { time / 8 };
        let cancel_proofs = Cancel::after(time_for_proofs);
        let certain = certain_moves(engine, position, max_table_bytes, &cancel_proofs);
        if !certain.is_empty() {
            return certain;
        }

        let time_left = time.saturating_sub(started.elapsed());
        engine.searched_moves(position, SearchLimit::Clock { time: time_left, max_table_bytes })
    }

    /// Returns the cache, which starts afresh if it was made for other rules.
    fn cache_for(&mut self, rules: Rules) -> &mut RulesCache {
        let rules_changed = self.cache.as_ref().is_some_and(|cache| cache.rules != rules);
        if rules_changed {
            self.cache = None;
        }
        self.cache.get_or_insert_with(|| RulesCache::new(rules))
    }
}

impl RulesCache {
    fn new(rules: Rules) -> Self {
        Self { rules, whole_tree: WholeTree::default(), engine: engine_for(rules) }
    }
}

/// Returns the moves of `expert` when it has no clock: those that are certain to be best, or else
/// those that a search likes.
fn expert_moves(engine: &mut dyn Engine, position: &Position, cancel: &Cancel) -> Cells {
    let certain = certain_moves(engine, position, Solver::ANY_TABLE_SIZE, cancel);
    if !certain.is_empty() {
        return certain;
    }
    engine.searched_moves(position, SearchLimit::FixedNodes { cancel })
}

/// Returns the best moves if the solver or a proof decides them, and otherwise no cells.
fn certain_moves(
    engine: &dyn Engine,
    position: &Position,
    max_table_bytes: usize,
    cancel: &Cancel,
) -> Cells {
    let mut oracle = Oracle::with_memory_limit(position, max_table_bytes, cancel);
    let solved = oracle.solved_moves();
    if !solved.is_empty() {
        return solved;
    }
    engine.proven_moves(position, &mut oracle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::negamax::Negamax;
    use crate::game::Mark;
    use crate::game::testing::{
        cells, every_position, misere, position_after, random_positions, rules,
    };

    fn expert(computer: &mut Computer, position: &Position) -> Cells {
        computer.best_moves(Level::Expert, position, &Cancel::default())
    }

    /// Plays each choice of `expert` against each reply, to the end of every game.
    fn assert_expert_never_loses(computer: &mut Computer, position: Position, expert_side: Mark) {
        if let Some(outcome) = position.outcome() {
            assert_ne!(outcome.winner(), Some(expert_side.other()), "{position}");
            return;
        }

        let is_experts_turn = position.turn() == expert_side;
        let moves = if is_experts_turn { expert(computer, &position) } else { position.free() };
        for cell in moves {
            assert_expert_never_loses(computer, position.after(cell), expert_side);
        }
    }

    /// Checks that each choice of `expert` is worth as much as its position, to the ply. All the
    /// positions must have the same rules.
    fn assert_expert_keeps_the_value(computer: &mut Computer, positions: &[Position]) {
        let mut negamax = Negamax::default();
        for position in positions {
            if position.outcome().is_some() {
                continue;
            }
            for cell in expert(computer, position) {
                let value = negamax.value(&position.after(cell)).for_last_move();
                assert_eq!(value, negamax.value(position), "{position}, cell {cell}");
            }
        }
    }

    #[test]
    fn expert_never_loses_on_any_line_of_play_from_either_side() {
        for rules in [Rules::CLASSIC, misere(3, 3, 3)] {
            for side in Mark::BOTH {
                let start = Position::new(rules, Mark::X);
                assert_expert_never_loses(&mut Computer::default(), start, side);
            }
        }
    }

    #[test]
    fn expert_wins_fastest_and_loses_slowest() {
        let mut computer = Computer::default();
        for rules in [rules(4, 3, 3), misere(4, 3, 3), rules(4, 4, 3), misere(4, 4, 4)] {
            let positions: Vec<Position> = random_positions(rules, 9).take(100).collect();
            assert_expert_keeps_the_value(&mut computer, &positions);
        }
        assert_expert_keeps_the_value(&mut computer, &every_position(Rules::CLASSIC));
    }

    #[test]
    fn expert_answers_opposite_corners_with_an_edge() {
        let position = position_after(Rules::CLASSIC, &[8, 4, 0]);
        assert_eq!(expert(&mut Computer::default(), &position), cells(&[1, 3, 5, 7]));
    }

    #[test]
    fn expert_takes_the_win_at_hand() {
        let position = position_after(Rules::CLASSIC, &[8, 4, 7, 6, 1]);
        assert_eq!(expert(&mut Computer::default(), &position), cells(&[2]));
    }

    #[test]
    fn in_misere_a_level_completes_a_line_only_when_it_must() {
        for rules in [misere(3, 3, 3), misere(7, 7, 3)] {
            for position in random_positions(rules, 49).take(300) {
                let losing_cells = position.completing_cells(position.turn());
                let has_safe_cell = losing_cells != position.free();

                for level in [Level::Easy, Level::Medium, Level::Hard, Level::Expert] {
                    let choices =
                        Computer::default().best_moves(level, &position, &Cancel::default());
                    let avoids_lines = (choices & losing_cells).is_empty();
                    assert_eq!(avoids_lines, has_safe_cell);
                }
            }
        }
    }

    #[test]
    fn a_cancelled_search_still_returns_a_free_cell() {
        let cancel = Cancel::default();
        cancel.cancel();
        for rules in [rules(5, 5, 4), rules(15, 15, 5)] {
            for position in random_positions(rules, 225).take(100) {
                let choices = Computer::default().best_moves(Level::Expert, &position, &cancel);
                assert!(!choices.is_empty());
                assert!((choices - position.free()).is_empty());
            }
        }
    }
}
