//! Reads a list of moves, such as `4 0 8` or `h8i9j10`, and explains why one cannot be played.

mod coordinates;
mod rows_and_columns;

use crate::game::{BadMove, Cell, Game, Labels, Mark, Rules, SuggestedRules};

/// A list with fewer moves than this can be legal in ultimate by chance, so it is no sign that
/// ultimate was meant.
const FEWEST_MOVES_TO_SUGGEST_ULTIMATE: usize = 4;

/// A word is cut to this many characters before it is read, so that an error message stays short.
const LONGEST_WORD: usize = 20;

impl Game {
    /// Plays a list of moves from an empty board. If the list does not fit the rules, the error
    /// also says which other rules it would fit, if any.
    pub fn from_list(rules: Rules, first: Mark, text: &str) -> Result<Self, BadMove> {
        if rules.is_ultimate() {
            return read_ultimate(rules, first, text);
        }

        let mut result = read_our_notation(rules, first, text);
        if let Err(bad_move) = &mut result
            && bad_move.would_fit.is_none()
        {
            bad_move.would_fit = other_rules_that_fit(rules, first, text);
        }
        result
    }
}

/// Reads moves of ultimate, which may be in our notation or may be pairs of a row and a column.
fn read_ultimate(rules: Rules, first: Mark, text: &str) -> Result<Game, BadMove> {
    let in_our_notation = read_our_notation(rules, first, text);
    match rows_and_columns::parse_pairs(rules, text) {
        Some(pairs) => rows_and_columns::choose_reading(rules, first, &pairs, in_our_notation),
        None => in_our_notation,
    }
}

/// Guesses which game was meant by a list that is not legal under `rules`.
fn other_rules_that_fit(rules: Rules, first: Mark, text: &str) -> Option<SuggestedRules> {
    if let Ok(game) = read_ultimate(Rules::ultimate(false), first, text)
        && game.moves().len() >= FEWEST_MOVES_TO_SUGGEST_ULTIMATE
    {
        return Some(SuggestedRules::Ultimate);
    }

    // 3x3 has the columns A to C, and the largest board goes on to T.
    let names_a_column_beyond_c = text.contains(|c: char| matches!(c, 'd'..='t' | 'D'..='T'));
    if rules.is_3x3() && names_a_column_beyond_c {
        let [.., largest_board] = Rules::PRESETS;
        if read_our_notation(largest_board, first, text).is_ok() {
            return Some(SuggestedRules::LargerBoard);
        }
    }
    None
}

/// Reads a list in which each move is a cell's number or its name. The moves may be numbered.
fn read_our_notation(rules: Rules, first: Mark, text: &str) -> Result<Game, BadMove> {
    let words = split_into_words(rules, text);
    let words = without_bare_move_numbers(rules, words)?;
    let game = replay_words(rules, first, &words);

    // Coordinates such as `7,8 9,6` can pass for cell numbers, and would make the wrong game.
    if let Some(pairs) = coordinates::parse_pairs(text)
        && (game.is_err() || coordinates::could_be_on_board(rules, &pairs))
    {
        return Err(BadMove::new(1, coordinates::advice(rules, &pairs)));
    }
    game
}

/// Splits a list into words that each stand for a cell. It drops move numbers that have
/// punctuation, such as `12.`, and separates names that run together, as in `h8i9`.
fn split_into_words(rules: Rules, text: &str) -> Vec<&str> {
    // A list with one move more than the board has cells is sure to be refused, so the rest need
    // not be read. Each move may be two words, if it has a bare number before it.
    let most_words = 2 * (rules.cell_count() + 1);

    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']');
    text.split(is_separator)
        // As in chess, `#` may follow the move that wins.
        .map(|word| word.trim_end_matches('#'))
        .filter_map(strip_move_number)
        .flat_map(split_joined_names)
        .take(most_words)
        .collect()
}

/// Removes a move's number, such as `12.` or `12)`, from the start of a word. It returns `None` if
/// nothing is left of the word.
pub fn strip_move_number(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_punctuation = after_digits.trim_start_matches(['.', ')', ':']);

    let has_digits = after_digits.len() < word.len();
    let has_punctuation = after_punctuation.len() < after_digits.len();
    let only_a_name_can_follow = after_punctuation.is_empty() || is_name(after_punctuation);
    let has_move_number = has_digits && has_punctuation && only_a_name_can_follow;

    let rest = if has_move_number { after_punctuation } else { word };
    if rest.is_empty() { None } else { Some(rest) }
}

/// Returns whether a word looks like a cell's name, such as `h8`, and not like a number.
fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// Splits names that run together, so that `h8i9` yields `h8` and `i9`.
fn split_joined_names(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (name, after_name) = rest.split_at(length_of_first_name(rest));
        rest = after_name;
        Some(name)
    })
}

/// Returns the length of the first name in a word. A letter that follows a digit begins the next.
fn length_of_first_name(word: &str) -> usize {
    let bytes = word.as_bytes();
    for index in 1..bytes.len() {
        if bytes[index - 1].is_ascii_digit() && bytes[index].is_ascii_alphabetic() {
            return index;
        }
    }
    word.len()
}

/// Removes move numbers that have no punctuation, as in `1 h8 i9 2 j10`. A list such as `1 h8` is
/// refused on a board with letters, because its `1` could equally be a cell.
fn without_bare_move_numbers(rules: Rules, mut words: Vec<&str>) -> Result<Vec<&str>, BadMove> {
    let number_count = count_bare_move_numbers(&words);
    let board_has_letters = rules.labels() != Labels::Numbers;
    if number_count == 1 && board_has_letters {
        return Err(BadMove::new(
            1,
            "the 1 could be a cell or the number of the move. Write \"b1\" for the cell, or \
             \"1.\" for the number",
        ));
    }

    if number_count >= 2 {
        words.retain(|word| is_name(word));
    }
    Ok(words)
}

/// Counts the numbers in a list, if they run 1, 2, 3 and so on, and each is followed by one or two
/// names. Otherwise they are not move numbers, and it returns 0.
fn count_bare_move_numbers(words: &[&str]) -> usize {
    // Each group is one word, and then all the names that follow it.
    let groups = words.chunk_by(|_, next_word| is_name(next_word));

    let mut count: usize = 0;
    for group in groups {
        let begins_with_next_number = group[0].parse() == Ok(count + 1);
        let name_count = group.len() - 1;
        if !begins_with_next_number || !(1..=2).contains(&name_count) {
            return 0;
        }
        count += 1;
    }
    count
}

/// Reads each word as a cell, and then plays the cells from an empty board.
fn replay_words(rules: Rules, first: Mark, words: &[&str]) -> Result<Game, BadMove> {
    let mut cells: Vec<Cell> = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let shortened: String = word.chars().take(LONGEST_WORD).collect();
        match rules.parse_cell(&shortened) {
            Ok(cell) => cells.push(cell),
            Err(error) => return Err(BadMove::new(index + 1, error)),
        }
    }
    Game::replay(rules, first, &cells)
}

#[cfg(test)]
mod tests {
    use super::*;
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
            ("1 h8", "move 1: the 1 could be a cell or the number of the move"),
            (
                "7,8\n9,6\n10,5",
                "move 1: these look like coordinates, which programs count in different ways. \
                 Write each move as a name such as h8. Here, write h7 j9 k10 for x,y",
            ),
            (
                "-2,0, -1,-1, 0,0",
                "move 1: these look like coordinates, which programs count in different ways. \
                 Write each move as a name such as h8. Here, write f8 g9 h8 for offsets",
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
