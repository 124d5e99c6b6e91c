//! This module reads the file of `--openings`, and checks that a match's openings can be played.
//!
//! An *opening* is made of *given moves*: first moves that were set before play began, so that
//! neither player chose them. An *entrant* is one of the players that were listed on the command
//! line.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::cli::console::MAX_LINE_BYTES;
use crate::cli::options::{Entrant, UsageError, check_player_accepts_opening};
use crate::game::{Game, Mark, Rules};
use crate::text::{DecodingReader, LineReader, printable};
use crate::tournament::Openings;

/// A file with more openings than this is refused, because they are all kept in memory.
const MAX_OPENINGS: usize = 100_000;

/// Reads a file that has a list of moves on each line, and returns the game after each list. It fails
/// unless there is at least one.
pub fn read_openings(path: &Path, rules: Rules) -> anyhow::Result<Vec<Game>> {
    let name = printable(&path.to_string_lossy());
    read_lines_of_moves(path, rules).with_context(|| format!("cannot use the openings in {name}"))
}

fn read_lines_of_moves(path: &Path, rules: Rules) -> anyhow::Result<Vec<Game>> {
    let file = BufReader::new(File::open(path)?);
    let mut lines = LineReader::new(DecodingReader::new(file), MAX_LINE_BYTES);

    let mut openings = Vec::new();
    while let Some(line) = lines.next_non_empty_line()? {
        let place = format!("line {}, on {rules}", line.number);
        let move_list = line.text.context(place.clone())?;
        let opening = parse_opening(&move_list, rules).context(place)?;

        ensure!(
            openings.len() < MAX_OPENINGS,
            "the file has more than {MAX_OPENINGS} lists of moves"
        );
        if !opening.moves().is_empty() {
            openings.push(opening);
        }
    }

    ensure!(
        !openings.is_empty(),
        "the file has no moves. Write one list of moves on each line, such as 4 0"
    );
    Ok(openings)
}

fn parse_opening(move_list: &str, rules: Rules) -> anyhow::Result<Game> {
    let game = Game::from_list(rules, Mark::X, move_list)?;
    ensure!(game.outcome().is_none(), "these moves end the game, so nothing is left to play");
    Ok(game)
}

/// Fails if the random moves cannot be added to the first opening, or if an entrant could not play on
/// from the longest one.
pub fn check_openings(openings: &Openings, entrants: &[Entrant]) -> anyhow::Result<()> {
    if openings.for_pair_of_games(0).is_none() {
        let count = openings.random_moves;
        bail!(UsageError(format!(
            "--random-moves: no way was found to play {count} moves without letting a side \
             complete a line on its next move. Give a smaller number"
        )));
    }

    if let Some(longest) = longest_opening(openings) {
        for entrant in entrants {
            check_player_accepts_opening("the opening", &entrant.player, &longest, Mark::X)?;
        }
    }
    Ok(())
}

/// Returns the longest of the given openings with its random moves added, if any can be found for it.
fn longest_opening(openings: &Openings) -> Option<Game> {
    let longest_given = openings.given.iter().max_by_key(|game| game.moves().len())?;
    let only_the_longest = Openings {
        given: vec![longest_given.clone()],
        random_moves: openings.random_moves,
        seed: openings.seed,
    };
    only_the_longest.for_pair_of_games(0)
}
