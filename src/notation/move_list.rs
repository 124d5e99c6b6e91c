//! Moves from outside, such as `4 0 8` or `h8i9j10`, and why one of them cannot be played.

use super::{Mark, Rules};
use crate::game::{Cell, Game, IllegalMove};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct BadMove {
    /// Its place in the list, from 1.
    number: usize,
    cause: String,
    /// Whether the move could have been played, had a longer line not counted.
    pub follows_overline: bool,
}

impl BadMove {
    fn new(number: usize, cause: impl ToString) -> Self {
        Self { number, cause: cause.to_string(), follows_overline: false }
    }
    /// Numbered as in a list that lacks the first `skipped` moves.
    pub fn after(self, skipped: usize) -> Self {
        Self { number: self.number.saturating_sub(skipped), ..self }
    }
}

impl Game {
    pub fn from_list(rules: Rules, first: Mark, text: &str) -> Result<Self, BadMove> {
        let is_gap = |c: char| c.is_whitespace() || ",;[]".contains(c);
        let words = text.split(is_gap).flat_map(split_names);
        // One more than the board holds is sure to be refused.
        let cells = (1..).zip(words.take(rules.cell_count() + 1)).map(|(number, word)| {
            let word = String::from_iter(word.chars().take(20));
            rules.parse_cell(&word).map_err(|error| BadMove::new(number, error))
        });
        Self::from_cells(rules, first, &cells.collect::<Result<Vec<_>, _>>()?)
    }

    /// Like [`Self::replay`], with a message for a person.
    pub fn from_cells(rules: Rules, first: Mark, cells: &[Cell]) -> Result<Self, BadMove> {
        let mut game = Self::new(rules, first);
        for (number, &cell) in (1..).zip(cells) {
            let Err(illegal) = game.play(cell) else { continue };
            let is_over = illegal == IllegalMove::GameOver;
            let follows_overline = is_over
                && Self::replay(rules.with_overline(false), first, &cells[..number]).is_ok();
            let (last, win) = (number - 1, rules.win());
            let cause = match (is_over, follows_overline) {
                (_, true) => format!("move {last} ended the game with more than {win} in a row"),
                (true, _) => format!("the game ended with move {last}"),
                _ => rules.labels().refusal(illegal),
            };
            return Err(BadMove { number, cause, follows_overline });
        }
        Ok(game)
    }
}

/// Names may run together: each letter that follows a digit begins another.
fn split_names(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let next = word
            .as_bytes()
            .windows(2)
            .position(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic());
        let name;
        (name, word) = word.split_at(next.map_or(word.len(), |digit| digit + 1));
        (!name.is_empty()).then_some(name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::game::testing::{game, rules};

    #[test]
    fn numbers_and_names_mix_and_names_may_run_together() {
        let rules = rules(15, 15, 5);
        for text in ["112 128 144", "h8i9j10", " H8, 128,\r\nJ10 ", "[112, 128, 144]"] {
            assert_eq!(Game::from_list(rules, Mark::X, text), Ok(game(rules, &[112, 128, 144])));
        }
    }

    #[test]
    fn a_bad_move_is_named_by_its_place() {
        for (text, message) in [
            ("h8 i9 h8", "move 3: H8 is taken by X"),
            ("h8 z9", "move 2: there is no cell z9"),
            ("a1 a3 b1 b3 c1 c3 d1 d3 e1 e3", "move 10: the game ended with move 9"),
            (
                "a1 a3 b1 b3 c1 c3 e1 e5 f1 f5 d1 d3",
                "move 12: move 11 ended the game with more than 5 in a row",
            ),
        ] {
            let refusal = Game::from_list(rules(15, 15, 5), Mark::X, text).unwrap_err().to_string();
            assert!(refusal.starts_with(message), "{refusal}");
        }
    }
}
