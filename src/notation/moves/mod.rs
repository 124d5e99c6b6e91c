//! Moves from outside, such as `4 0 8` or `h8i9j10`, and why one of them cannot be played.

mod coordinates;
mod rows_and_columns;

use itertools::Itertools;

use crate::game::{BadMove, Game, Labels, Mark, Rules, Variant};

const ULTIMATE: Rules = Rules::ultimate(false);
const LARGEST: Rules = Rules::USUAL[Rules::USUAL.len() - 1];

impl Game {
    /// A list that fails says which other rules it would fit.
    pub fn from_list(rules: Rules, first: Mark, text: &str) -> Result<Self, BadMove> {
        let game = Self::from_own_list(rules, first, text);
        if rules.is_ultimate() {
            return rows_and_columns::read(rules, first, text, game);
        }
        game.map_err(|mut bad| {
            // Shorter lists are legal in ultimate by chance.
            let is_ultimate = rows_and_columns::read(
                ULTIMATE,
                first,
                text,
                Self::from_own_list(ULTIMATE, first, text),
            );
            bad.would_fit = bad.would_fit.or(match is_ultimate {
                Ok(game) if game.moves().len() >= 4 => Some(Variant::Ultimate),
                _ if rules.is_3x3()
                    && text.contains(|c: char| matches!(c, 'd'..='t' | 'D'..='T')) =>
                {
                    Self::from_own_list(LARGEST, first, text).ok().map(|_| Variant::LargerBoard)
                }
                _ => None,
            });
            bad
        })
    }

    fn from_own_list(rules: Rules, first: Mark, text: &str) -> Result<Self, BadMove> {
        let is_gap = |c: char| c.is_whitespace() || ",;[]".contains(c);
        // One more than the board holds is sure to be refused, even if each has a number before it.
        // As in chess, # may follow the move that wins.
        let words = text
            .split(is_gap)
            .map(|word| word.trim_end_matches('#'))
            .filter_map(without_number)
            .flat_map(split_names);
        let mut words = words.take(2 * rules.cell_count() + 2).collect_vec();
        match bare_numbers(&words) {
            1 if rules.labels() != Labels::Numbers => {
                return Err(BadMove::new(
                    1,
                    "1 may be a cell or the move's number: write b1 or 1.",
                ));
            }
            2.. => words.retain(|word| is_name(word)),
            _ => {}
        }
        let cells = (1..).zip(words).map(|(number, word)| {
            let word = String::from_iter(word.chars().take(20));
            rules.parse_cell(&word).map_err(|error| BadMove::new(number, error))
        });
        let game = cells
            .collect::<Result<Vec<_>, _>>()
            .and_then(|cells| Self::replay(rules, first, &cells));
        let side = rules.width().max(rules.height()) as i64;
        let could_be_points =
            |pairs: &[(i64, i64)]| side > 3 && pairs.iter().all(|&(x, y)| x.max(y) <= side);
        match coordinates::pairs(text) {
            Some(pairs) if game.is_err() || could_be_points(&pairs) => {
                Err(BadMove::new(1, coordinates::advice(rules, &pairs)))
            }
            _ => game,
        }
    }
}

/// A word without a move's number such as `12.` before it, unless nothing is left.
pub fn without_number(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', ')', ':']);
    let is_numbered = rest.len() < after_digits.len()
        && after_digits.len() < word.len()
        && (rest.is_empty() || is_name(rest));
    Some(if is_numbered { rest } else { word }).filter(|word| !word.is_empty())
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// How many numbers the list has, if they count up from 1 and each stands before one or two names.
fn bare_numbers(words: &[&str]) -> usize {
    let groups = words.chunk_by(|_, next| is_name(next)).collect_vec();
    let is_numbered = |(number, group): (usize, &[&str])| {
        group[0].parse() == Ok(number) && (2..=3).contains(&group.len())
    };
    if (1..).zip(groups.iter().copied()).all(is_numbered) { groups.len() } else { 0 }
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
        for text in [
            "112 128 144",
            "h8i9j10",
            " H8, 128,\r\nJ10 ",
            "[112, 128, 144]",
            "1 h8 2 i9 3 j10",
            "1. h8 i9 2. j10",
            "1.h8 2.i9 3.j10",
            "1 h8 i9\n2 j10",
            "1) 112 2) 128 3) 144",
            "112,128\n144",
        ] {
            assert_eq!(Game::from_list(rules, Mark::X, text), Ok(game(rules, &[112, 128, 144])));
        }
    }

    #[test]
    fn a_bad_move_is_named_by_its_place() {
        for (text, message) in [
            ("h8 i9 h8", "move 3: H8 is taken by X"),
            ("1 h8", "move 1: 1 may be a cell or the move's number"),
            (
                "7,8\n9,6\n10,5",
                "move 1: these look like coordinates or offsets. Write each move as a name such as h8: h7 j9 k10 for x,y",
            ),
            (
                "-2,0, -1,-1, 0,0",
                "move 1: these look like coordinates or offsets. Write each move as a name such as h8: f8 g9 h8 for offsets",
            ),
            ("0,1, 2,3, 4,5", "move 1: these look like"),
            ("[[7, 8], [9, 6]]", "move 1: these look like"),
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
