//! The levels, and the one way to ask one for its move.

use std::time::{Duration, Instant};

use strum::{IntoStaticStr, VariantArray};

use super::solver::{Solver, WholeTree};
use super::{Cancel, Engine, Limit, Oracle, engine_for};
use crate::dice::Roll;
use crate::game::{Cell, Cells, Position, Rules};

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
    pub fn stronger(self) -> Option<Self> {
        Self::VARIANTS.get(self as usize + 1).copied()
    }

    /// A few words on how it plays under these rules.
    pub fn style(self, rules: Rules) -> &'static str {
        match self {
            Self::Random => "Picks any free cell",
            Self::Expert if rules.is_tiny() => "Plays perfectly, and sets traps",
            Self::Expert if Solver::always_finishes(rules) => "Plays perfectly",
            _ => engine_for(rules).style(self, rules),
        }
    }
}

/// It keeps what it has worked out for as long as the rules stay the same. Every position that it
/// is given must be unfinished.
#[derive(Default)]
pub struct Computer(Option<(Rules, WholeTree, Box<dyn Engine>)>);

impl Computer {
    /// The roll picks evenly among the level's choices, in the order of their numbers.
    pub fn choose(
        &mut self,
        level: Level,
        position: &Position,
        roll: Roll,
        cancel: &Cancel,
    ) -> Cell {
        roll.pick(self.choices(level, position, cancel))
    }

    /// The moves that a level likes best. They depend on the position alone.
    pub fn choices(&mut self, level: Level, position: &Position, cancel: &Cancel) -> Cells {
        let (tree, engine) = self.for_rules(position.rules());
        match level {
            Level::Random => position.legal_moves(),
            Level::Expert if position.rules().is_tiny() => tree.choices(position),
            Level::Expert => certain(engine, position, usize::MAX, cancel)
                .or_else(|| engine.searched_moves(position, Limit::Fixed(cancel))),
            _ => engine.casual_moves(level, position, cancel),
        }
    }

    /// `expert`'s moves against the clock, with a table of no more than `bytes`.
    pub fn timed_choices(&mut self, position: &Position, time: Duration, bytes: usize) -> Cells {
        let (started, rules) = (Instant::now(), position.rules());
        let (_, engine) = self.for_rules(rules);
        let for_proofs = if Solver::always_finishes(rules) { time * 3 / 4 } else { time / 8 };
        certain(engine, position, bytes, &Cancel::after(for_proofs)).or_else(|| {
            let left = time.saturating_sub(started.elapsed());
            engine.searched_moves(position, Limit::Clock(left, bytes))
        })
    }

    fn for_rules(&mut self, rules: Rules) -> (&mut WholeTree, &mut dyn Engine) {
        self.0.take_if(|(old, ..)| *old != rules);
        let (_, tree, engine) =
            self.0.get_or_insert_with(|| (rules, WholeTree::default(), engine_for(rules)));
        (tree, &mut **engine)
    }
}

/// The best moves, if the solver or a proof decides them. Otherwise none.
fn certain(engine: &dyn Engine, position: &Position, bytes: usize, cancel: &Cancel) -> Cells {
    let mut oracle = Oracle::within(position, bytes, cancel);
    oracle.solved_moves().or_else(|| engine.certain_moves(position, &mut oracle))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Cancel;
    use crate::engine::negamax::Negamax;
    use crate::game::testing::{cells, every_position, misere, play, random_positions, rules};
    use crate::game::{Mark, Rules};

    fn expert(computer: &mut Computer, position: &Position) -> Cells {
        computer.choices(Level::Expert, position, &Cancel::default())
    }

    #[test]
    fn expert_never_loses_on_any_line_of_play_from_either_side() {
        fn walk(computer: &mut Computer, position: Position, side: Mark) {
            if let Some(outcome) = position.outcome() {
                return assert_ne!(outcome.winner(), Some(side.other()), "{position}");
            }
            let own_turn = position.turn() == side;
            let moves = if own_turn { expert(computer, &position) } else { position.free() };
            moves.iter().for_each(|cell| walk(computer, position.after(cell), side));
        }
        for rules in [Rules::CLASSIC, misere(3, 3, 3)] {
            for side in Mark::BOTH {
                walk(&mut Computer::default(), Position::new(rules, Mark::X), side);
            }
        }
    }

    #[test]
    fn expert_wins_fastest_and_loses_slowest() {
        let computer = &mut Computer::default();
        let samples = [rules(4, 3, 3), misere(4, 3, 3), rules(4, 4, 3), misere(4, 4, 4)]
            .map(|rules| random_positions(rules, 9).take(100).collect());
        for positions in samples.into_iter().chain([every_position(Rules::CLASSIC)]) {
            let mut negamax = Negamax::default();
            for position in positions.iter().filter(|position| position.outcome().is_none()) {
                for cell in expert(computer, position).iter() {
                    let value = negamax.value(&position.after(cell)).for_last_move();
                    assert_eq!(value, negamax.value(position), "{position}, cell {cell}");
                }
            }
        }
    }

    #[test]
    fn expert_answers_opposite_corners_with_an_edge() {
        let position = play(Rules::CLASSIC, &[8, 4, 0]);
        assert_eq!(expert(&mut Computer::default(), &position), cells(&[1, 3, 5, 7]));
    }

    #[test]
    fn expert_takes_the_win_at_hand() {
        let position = play(Rules::CLASSIC, &[8, 4, 7, 6, 1]);
        assert_eq!(expert(&mut Computer::default(), &position), cells(&[2]));
    }

    #[test]
    fn in_misere_a_level_completes_a_line_only_when_it_must() {
        for rules in [misere(3, 3, 3), misere(7, 7, 3)] {
            for position in random_positions(rules, 49).take(300) {
                let fatal = position.completing(position.turn());
                for &level in &Level::VARIANTS[1..] {
                    let choices = Computer::default().choices(level, &position, &Cancel::default());
                    assert_eq!((choices & fatal).is_empty(), fatal != position.free());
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
                let choices = Computer::default().choices(Level::Expert, &position, &cancel);
                assert!(!choices.is_empty() && (choices - position.free()).is_empty());
            }
        }
    }
}
