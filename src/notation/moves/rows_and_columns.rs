//! Moves of ultimate as pairs of digits, a pair a line. CodinGame's bots and ours print `ROW COLUMN`, from 0
//! at the top left. Others print the board and then the cell, and a pair could be two of our cell numbers.

use itertools::Itertools;

use crate::game::{BadMove, Cell, Game, Mark, Rules, Spot};

const OURS: &str =
    "Write each move as a name, such as e5 for the very centre and a1 for the bottom left";

/// The game by rows and columns, where that is the only legal reading. Otherwise `own`, which is the text as
/// one of our lists, or a message.
pub fn read(
    rules: Rules,
    first: Mark,
    text: &str,
    own: Result<Game, BadMove>,
) -> Result<Game, BadMove> {
    let Some(pairs) = pairs(rules, text) else { return own };
    let replay = |cell: &dyn Fn(usize, usize) -> Cell| {
        Game::replay(rules, first, &pairs.iter().map(|&(a, b)| cell(a, b)).collect_vec())
    };
    let by_rows = replay(&|row, column| rules.cell_at(column, 8 - row));
    let by_boards = replay(&|board, place| Spot { board, place }.cell());
    match (by_rows, by_boards.is_ok(), own) {
        (Ok(game), false, Err(_)) | (Err(_), false, Ok(game)) => Ok(game),
        (Err(bad), false, Err(_)) => {
            Err(bad.adding(&format!(", if each pair is a row and a column. {OURS}")))
        }
        (Err(_), true, Err(_)) => Err(BadMove::new(
            1,
            format!(
                "each pair seems to be a board and a cell, which programs number in different ways. {OURS}"
            ),
        )),
        _ => Err(BadMove::new(1, format!("these pairs can be read in more than one way. {OURS}"))),
    }
}

/// At least two, if that is all that the text holds.
fn pairs(rules: Rules, text: &str) -> Option<Vec<(usize, usize)>> {
    let split = |between: &[char]| {
        let pair = |line: &str| {
            let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
            let (a, b) =
                words.map(|word| word.parse().ok().filter(|&digit| digit < 9)).collect_tuple()?;
            a.zip(b)
        };
        let lines = text.split(between).filter(|line| !line.trim().is_empty());
        lines
            .take(rules.cell_count() + 1)
            .map(pair)
            .collect::<Option<Vec<_>>>()
            .filter(|pairs| pairs.len() > 1)
    };
    split(&['\r', '\n']).or_else(|| split(&['\r', '\n', ',', ';']))
}
