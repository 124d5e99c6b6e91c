//! This module makes the boards, games, positions and history on which the program is measured.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::ops::RangeInclusive;
use std::process::Stdio;

use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::measure::{json_output, program};

/// A `LargeBoard` is a kind of game that is too large to solve, so the program has to search in it.
pub struct LargeBoard {
    pub name: &'static str,
    /// These options of the program choose the board.
    pub options: &'static str,
    /// A game on this board counts as long if its number of moves is in this range.
    long_game_lengths: RangeInclusive<usize>,
}

pub const LARGE_BOARDS: [LargeBoard; 2] = [
    LargeBoard { name: "15x15", options: "--board 15", long_game_lengths: 55..=65 },
    // Every game of ultimate is long enough.
    LargeBoard { name: "ultimate", options: "--ultimate", long_game_lengths: 0..=81 },
];

/// Runs `simulate` with these options, and returns the cells that were played in each game.
pub fn simulated_games(options: &str) -> Vec<Vec<usize>> {
    let mut games = Vec::new();
    for game in json_output(&format!("simulate --format json {options}")) {
        let moves = serde_json::from_value(game["moves"].clone()).unwrap();
        games.push(moves);
    }
    games
}

/// Returns twenty long games on the board, each as a list that `--moves` accepts.
pub fn long_games(board: &LargeBoard) -> Vec<String> {
    const GAME_COUNT: usize = 20;

    let mut move_lists = Vec::new();
    for level in ["hard", "medium"] {
        let options = format!("{} --x {level} --o {level} --games 300", board.options);
        for moves in simulated_games(&options) {
            if board.long_game_lengths.contains(&moves.len()) {
                move_lists.push(moves.iter().join(","));
            }
            if move_lists.len() == GAME_COUNT {
                return move_lists;
            }
        }
    }
    move_lists
}

/// Returns the position after these moves on a square board, as `analyze` reads it. X moves first.
pub fn position_text(board_side: usize, moves: &[usize]) -> String {
    let mut cells = vec!['.'; board_side * board_side];
    for (ply, &cell) in moves.iter().enumerate() {
        cells[cell] = if ply.is_multiple_of(2) { 'x' } else { 'o' };
    }

    // Cells are numbered from the bottom row, and a position is written from the top row.
    let rows_from_top = cells.chunks(board_side).rev();
    rows_from_top.map(String::from_iter).join("/")
}

/// Returns a file that has each of the 5,478 positions of 3x3 on a line of its own.
pub fn all_3x3_positions() -> NamedTempFile {
    let mut lines = BTreeSet::new();
    for moves in simulated_games("--first x --games 300000") {
        for move_count in 0..=moves.len() {
            let position = position_text(3, &moves[..move_count]);
            lines.insert(format!("{position}\n"));
        }
    }
    assert_eq!(lines.len(), 5478);

    let file = NamedTempFile::new().unwrap();
    fs::write(&file, String::from_iter(lines)).unwrap();
    file
}

/// Returns a history of 100,000 saved games, a tenth of them on 15x15.
pub fn long_history() -> NamedTempFile {
    // A simulated game states its rules, unless they are those of plain 3x3. A saved game always does.
    const RULES_OF_3X3: &str = r#""width":3,"height":3,"win":3,"misere":false,"#;

    let file = NamedTempFile::new().unwrap();
    let mut out = BufWriter::new(file.reopen().unwrap());
    write_saved_games(&mut out, "--board 15 --games 10000", "");
    write_saved_games(&mut out, "--board 3 --games 90000", RULES_OF_3X3);
    out.flush().unwrap();
    file
}

/// Runs `simulate` with these options, and writes each game as a line of a history. `rule_fields` is
/// JSON text that is added to each line.
///
/// The games are streamed, because a large heap here would slow each fork, and that would be counted
/// against the first frame.
fn write_saved_games(out: &mut impl Write, options: &str, rule_fields: &str) {
    const HEADER_FIELDS: &str = r#""version":1,"time":"2026-01-01T00:00:00Z","#;
    const PLAYER_FIELDS: &str = r#""x":"human","o":"random","seed":1,"assisted":false,"#;

    let mut command = program(&format!("simulate --format json {options}"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let games = BufReader::new(child.stdout.take().unwrap());

    for game in games.lines() {
        let game = game.unwrap();
        let after_opening_brace = game.strip_prefix('{').unwrap();
        writeln!(out, "{{{HEADER_FIELDS}{rule_fields}{PLAYER_FIELDS}{after_opening_brace}")
            .unwrap();
    }
    child.wait().unwrap();
}
