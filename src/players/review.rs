//! Why a finished game went as it did: the moves that threw something away, and the turning point.

use super::analysis::{analyze, value};
use super::{Cancel, Value};
use crate::game::{Cells, Game};

/// A move that is proven to be worth less than the position that it was made in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// How many moves came before it.
    pub ply: usize,
    pub had: Value,
    pub left: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub mistakes: Vec<Mistake>,
    /// The last mistake settled the result. These moves would have avoided it.
    pub better: Cells,
    /// After how many moves the result was proven, from then to the end.
    pub settled_at: usize,
}

pub fn review(game: &Game, cancel: &Cancel) -> Review {
    let plies = game.moves().len();
    let mut values: Vec<_> = (0..=plies).map(|ply| value(&game.position_at(ply), cancel)).collect();
    let mut mistakes = Vec::new();
    let mut settled_at = plies;
    for ply in (0..plies).rev() {
        let left = values[ply + 1].for_last_move();
        // A move that is proven to win proves its position too.
        if matches!(left, Value::Win(_)) {
            values[ply] = values[ply].max(left);
        }
        let had = values[ply];
        if had == Value::Unknown || left == Value::Unknown {
            continue;
        }
        if !had.same_result(left) {
            mistakes.insert(0, Mistake { ply, had, left });
        } else if settled_at == ply + 1 {
            settled_at = ply;
        }
    }
    let turning_point = mistakes.last().filter(|mistake| mistake.ply + 1 == settled_at);
    let better = turning_point.map_or(Cells::NONE, |mistake| {
        let moves = analyze(&game.position_at(mistake.ply), cancel, |_| {}).moves.into_iter();
        moves.filter(|(_, value)| value.same_result(mistake.had)).map(|(cell, _)| cell).collect()
    });
    Review { mistakes, better, settled_at }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::game::testing::{cells, game, rules};

    /// The mistakes' move numbers, the better cells, and the move that settled the result.
    fn findings(rules: Rules, moves: &[usize]) -> (Vec<usize>, Cells, usize) {
        let review = review(&game(rules, moves), &Cancel::default());
        (
            review.mistakes.iter().map(|mistake| mistake.ply + 1).collect(),
            review.better,
            review.settled_at,
        )
    }

    #[test]
    fn the_last_of_several_mistakes_is_the_turning_point() {
        assert_eq!(findings(Rules::CLASSIC, &[0, 3, 1, 4, 8, 5]), (vec![2, 5], cells(&[2]), 5));
    }

    #[test]
    fn a_perfect_game_is_settled_from_the_start() {
        assert_eq!(
            findings(Rules::CLASSIC, &[4, 0, 8, 2, 1, 7, 3, 5, 6]),
            (vec![], Cells::NONE, 0)
        );
    }

    #[test]
    fn on_a_large_board_it_claims_only_what_is_proven() {
        let moves = [111, 0, 112, 14, 113, 224, 114, 110, 115];
        assert_eq!(findings(rules(15, 15, 5), &moves), (vec![], Cells::NONE, 6));
    }
}
