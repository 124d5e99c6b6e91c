//! A review's turning point, in one sentence that fits a row of 80 columns.

use crate::game::{Cell, Cells, Game, Position, Rules};
use crate::players::{Mistake, Review, Value};

/// It calls each cell by its `name`.
pub fn sentence(review: &Review, game: &Game, name: impl Fn(Cell) -> String) -> String {
    let winner = game.outcome().and_then(|outcome| outcome.winner());
    let Some(ply) = review.settled_at.checked_sub(1) else {
        return match winner {
            Some(winner) => format!("No mistakes: {winner} had a forced win from the start."),
            None => "No mistakes: both sides held the draw all the way.".into(),
        };
    };
    let (before, cell, number) = (game.position_at(ply), game.moves()[ply], ply + 1);
    let mover = before.turn();
    let what =
        place(game.rules(), cell).map_or_else(|| format!("cell {}", name(cell)), String::from);
    let played = format!("{mover}'s {what} at move {number}");

    if let Some(Mistake { had, left, .. }) = review.mistakes.last().filter(|last| last.ply == ply) {
        let verb = if *had == Value::Draw { "held" } else { "won" };
        let advice = advice(&before, review.better, verb, name).unwrap_or_default();
        return format!("{played} turned a {} into a {}{advice}.", had.word(), left.word());
    }
    let after = format!("After move {number} ({mover} on {})", name(cell));
    let safe = (before.free() - before.completing(mover)).iter().next();
    match (winner, safe) {
        (Some(_), Some(safe)) if number == game.moves().len() => {
            format!("{played} completed a line; cell {} would not have.", name(safe))
        }
        (Some(_), None) if number == game.moves().len() => {
            format!("At move {number}, every free cell completed a line for {mover}.")
        }
        (Some(winner), _) => format!("{after}, {winner} had a forced win."),
        (None, _) => format!("{after}, best play led to a draw."),
    }
}

fn advice(
    before: &Position,
    better: Cells,
    verb: &str,
    name: impl Fn(Cell) -> String,
) -> Option<String> {
    let rules = before.rules();
    let kind = place(rules, better.iter().next()?);
    let list = |most| {
        let mut names = Vec::from_iter(better.iter().take(most).map(&name));
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
    };
    let all_of_kind = before.free().filter(|cell| place(rules, cell) == kind) == better;
    Some(match kind {
        Some("centre") if all_of_kind => format!("; the centre (4) would have {verb}"),
        Some(kind) if all_of_kind && better.len() > 1 => {
            format!("; any {kind} ({}) {verb}", list(4))
        }
        Some(_) => format!("; cell {} would have {verb}", list(2)),
        None => format!("; cell {} would have {verb}", list(1)),
    })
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
    use crate::game::testing::{game, misere, random_games, rules};
    use crate::players::{Cancel, review};

    fn told(game: &Game) -> String {
        sentence(&review(game, &Cancel::default()), game, |cell| cell.to_string())
    }

    #[test]
    fn each_kind_of_game_gets_its_sentence() {
        let cases: [(Rules, &[usize], &str); 6] = [
            (
                Rules::CLASSIC,
                &[8, 4, 0, 2, 6, 3, 7],
                "O's corner at move 4 turned a draw into a loss; any edge (1, 3, 5 or 7) held.",
            ),
            (
                Rules::CLASSIC,
                &[0, 3, 1, 4, 8, 5],
                "X's corner at move 5 turned a win into a loss; cell 2 would have won.",
            ),
            (
                Rules::CLASSIC,
                &[4, 0, 8, 2, 1, 7, 3, 5, 6],
                "No mistakes: both sides held the draw all the way.",
            ),
            (rules(4, 4, 3), &[5, 0, 6, 4, 7], "No mistakes: X had a forced win from the start."),
            (
                rules(15, 15, 5),
                &[111, 0, 112, 14, 113, 224, 114, 110, 115],
                "After move 6 (O on 224), X had a forced win.",
            ),
            (
                misere(9, 9, 3),
                &[0, 80, 1, 60, 2],
                "X's cell 2 at move 5 completed a line; cell 3 would not have.",
            ),
        ];
        for (rules, moves, expected) in cases {
            assert_eq!(told(&game(rules, moves)), expected);
        }
    }

    #[test]
    fn every_sentence_fits_a_row() {
        for rules in [Rules::CLASSIC, misere(3, 3, 3), rules(4, 4, 3)] {
            for sentence in random_games(rules).take(300).map(|game| told(&game)) {
                assert!(sentence.len() <= 80, "{sentence}");
            }
        }
    }
}
