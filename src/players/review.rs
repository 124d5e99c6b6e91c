//! Why a finished game went as it did: the moves that threw something away, and the turning point.

use super::analysis::{analyze, value};
use super::{Cancel, Value};
use crate::game::{Cell, Cells, Game, Rules};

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
    better: Cells,
    /// After how many moves the result was proven, from then to the end.
    settled_at: usize,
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

impl Review {
    /// One sentence on the turning point, which calls each cell by its `name`.
    pub fn sentence(&self, game: &Game, name: impl Fn(Cell) -> String) -> String {
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        let Some(ply) = self.settled_at.checked_sub(1) else {
            return match winner {
                Some(winner) => format!("No mistakes: {winner} had a forced win from the start."),
                None => "No mistakes: both sides held the draw all the way.".into(),
            };
        };
        let (cell, number) = (game.moves()[ply], ply + 1);
        let place =
            place(game.rules(), cell).map_or_else(|| format!("cell {}", name(cell)), String::from);
        let played = format!("{}'s {place} at move {number}", game.mover(ply));
        let Some(Mistake { had, left, .. }) = self.mistakes.last().filter(|m| m.ply == ply) else {
            return match winner {
                _ if number == game.moves().len() => {
                    "Nothing was proven before the last move.".into()
                }
                Some(winner) => format!("After {played}, {winner} had a forced win."),
                None => format!("After {played}, best play led to a draw."),
            };
        };
        let turn = format!("{played} turned a {} into a {}", had.word(), left.word());
        let verb = if *had == Value::Draw { "held" } else { "won" };
        match self.better_cells(game, ply, name) {
            Some(better) => format!("{turn}; {better} {verb}."),
            None => format!("{turn}."),
        }
    }

    fn better_cells(
        &self,
        game: &Game,
        ply: usize,
        name: impl Fn(Cell) -> String,
    ) -> Option<String> {
        let rules = game.rules();
        let most = if rules.is_3x3() { 4 } else { 2 };
        let mut names = Vec::from_iter(self.better.iter().take(most).map(name));
        let last = names.pop()?;
        let list = if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) };
        let kind = place(rules, self.better.iter().next()?);
        let all_of_kind = game.position_at(ply).free().filter(|cell| place(rules, cell) == kind);
        Some(match kind {
            Some("centre") if self.better.len() == 1 => format!("the centre ({list})"),
            Some(kind) if all_of_kind == self.better && self.better.len() > 1 => {
                format!("any {kind} ({list})")
            }
            _ => format!("cell {list}"),
        })
    }
}

/// What players call a cell of 3x3.
fn place(rules: Rules, cell: Cell) -> Option<&'static str> {
    rules.is_3x3().then(|| match rules.column_and_row(cell) {
        (1, 1) => "centre",
        (1, _) | (_, 1) => "edge",
        _ => "corner",
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{game, misere, rules};

    fn told(rules: Rules, moves: &[usize]) -> (Vec<usize>, String) {
        let game = game(rules, moves);
        let review = review(&game, &Cancel::default());
        let numbers = review.mistakes.iter().map(|mistake| mistake.ply + 1).collect();
        (numbers, review.sentence(&game, |cell| cell.to_string()))
    }

    #[test]
    fn it_names_the_move_that_lost_and_what_held() {
        let (mistakes, sentence) = told(Rules::CLASSIC, &[8, 4, 0, 2, 6, 3, 7]);
        assert_eq!(mistakes, [4]);
        assert_eq!(
            sentence,
            "O's corner at move 4 turned a draw into a loss; any edge (1, 3, 5 or 7) held."
        );
    }

    #[test]
    fn the_last_of_several_mistakes_is_the_turning_point() {
        let (mistakes, sentence) = told(Rules::CLASSIC, &[0, 3, 1, 4, 8, 5]);
        assert_eq!(mistakes, [2, 5]);
        assert_eq!(sentence, "X's corner at move 5 turned a win into a loss; cell 2 won.");
    }

    #[test]
    fn a_perfect_game_has_no_mistakes() {
        let (mistakes, sentence) = told(Rules::CLASSIC, &[4, 0, 8, 2, 1, 7, 3, 5, 6]);
        assert!(mistakes.is_empty());
        assert_eq!(sentence, "No mistakes: both sides held the draw all the way.");
    }

    #[test]
    fn on_a_large_board_it_claims_only_what_is_proven() {
        let (mistakes, sentence) =
            told(rules(15, 15, 5), &[111, 0, 112, 14, 113, 224, 114, 110, 115]);
        assert!(mistakes.is_empty());
        assert_eq!(sentence, "After O's cell 224 at move 6, X had a forced win.");
        let (_, sentence) = told(misere(9, 9, 3), &[0, 80, 1, 60, 2]);
        assert_eq!(sentence, "Nothing was proven before the last move.");
    }
}
