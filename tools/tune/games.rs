//! Self-play writes its games to a file, a line of JSON for each, and fitting reads them back. The
//! file holds only moves and scores, so the same games serve a network of any size or features.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use tictactoe::game::{Cell, Position};

use crate::detour::Detour;

/// A played game is one game of self-play, with all that its searches found. X moves first.
#[derive(Serialize, Deserialize)]
pub struct PlayedGame {
    /// This is true for a game of ultimate under the rule of most boards.
    pub most_boards: bool,
    /// These are the cells of the random moves with which the game began.
    pub opening: Vec<usize>,
    pub turns: Vec<Turn>,
}

/// A turn is one move after the opening.
#[derive(Serialize, Deserialize)]
pub struct Turn {
    pub cell: usize,
    /// This is the mover's score. A forced block is not searched, and has none.
    pub score: Option<i32>,
    pub detour: Option<Detour>,
}

impl PlayedGame {
    /// Returns the position after the opening, given the `empty_board`.
    pub fn first_position(&self, empty_board: Position) -> Position {
        let mut position = empty_board;
        for &cell in &self.opening {
            position.play(Cell::new(cell));
        }
        position
    }
}

/// Appends `count` games to the file at `path`, each as soon as `play_game` has made it from its
/// number.
pub fn append_games(
    path: &Path,
    count: u64,
    play_game: impl Fn(u64) -> PlayedGame,
) -> anyhow::Result<()> {
    let opened = File::options().create(true).append(true).open(path);
    let mut file = opened.with_context(|| format!("cannot open {}", path.display()))?;

    for game_number in 0..count {
        let line = serde_json::to_string(&play_game(game_number))? + "\n";
        file.write_all(line.as_bytes())?;
    }
    Ok(())
}

/// Returns all the games in the files at `paths`.
pub fn read_games(paths: &[PathBuf]) -> anyhow::Result<Vec<PlayedGame>> {
    let mut games = Vec::new();
    for path in paths {
        let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        for line in BufReader::new(file).lines() {
            let game = serde_json::from_str(&line?);
            games.push(game.with_context(|| format!("{} has a bad line", path.display()))?);
        }
    }
    Ok(games)
}
