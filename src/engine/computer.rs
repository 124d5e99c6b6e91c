//! The one way to ask a level for its move.

use crate::dice::Roll;
use crate::engine::gomoku::{casual, expert};
use crate::engine::{Cancel, Traps, WHOLE_TREE_CELLS};
use crate::game::{Cell, Cells, Position};
use crate::players::Level;

/// What it remembers between moves only saves time: it never changes a choice.
#[derive(Default)]
pub struct Computer {
    traps: Traps,
}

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

    /// The moves that a level likes best in an unfinished position.
    pub fn choices(&mut self, level: Level, position: &Position, cancel: &Cancel) -> Cells {
        match level {
            Level::Random => position.legal_moves(),
            Level::Easy => casual::easy(position),
            Level::Medium => casual::medium(position),
            Level::Hard => casual::hard(position, cancel),
            Level::Expert if position.rules().cell_count() <= WHOLE_TREE_CELLS => {
                self.traps.choices(position)
            }
            Level::Expert => expert::choices(position, cancel),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Cancel;
    use crate::engine::negamax::Negamax;
    use crate::game::testing::{cells, every_position, misere, play, random_positions, rules};
    use crate::game::{Mark, Rules};
    use crate::players::Level;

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
