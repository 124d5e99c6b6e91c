//! This module reads the `.psq` files of Piskvork, the program that runs the Gomocup tournament.
//!
//! A file has a header with the board's size, a line for each move, and then the players' names. Gomocup's
//! own files end with a result and the name of the league, which tells the rule. The result is not used,
//! because it does not reliably follow the colours.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0
//! 8,8,0
//! 9,7,1250
//! pbrain-one.exe
//! pbrain-two.exe
//! -1
//! 0,Standard1
//! ```
//!
//! A *transcript* is a game together with the names, comments and result that its file gives. The
//! *assumptions* are what the command line says about the rules and about who starts.

use anyhow::{Context, ensure};

use super::file_rules::{Assumptions, FileRules, NamedRule, Point};
use super::transcript::Transcript;
use crate::game::{Mark, RuleFields, Rules};

/// Every file begins with this word, in any letter case.
const FIRST_WORD: &str = "piskvorky";
const FIELD_SEPARATORS: [char; 3] = [',', ';', '\t'];
/// This line follows the moves and the names.
const END_OF_GAME: &str = "-1";

/// Returns whether a file begins as Piskvork's do.
pub fn is_piskvork(file: &[u8]) -> bool {
    match file.trim_ascii_start().get(..FIRST_WORD.len()) {
        Some(first_word) => first_word.eq_ignore_ascii_case(FIRST_WORD.as_bytes()),
        None => false,
    }
}

/// Reads the one game in a file, which must not be blank.
pub fn read(text: &str, assumed: &Assumptions) -> anyhow::Result<Transcript> {
    let lines: Vec<&str> =
        text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect();
    let header = lines[0];
    let body = &lines[1..];

    let size = parse_size(header)
        .context("its first line does not give the board's size, such as 15x15")?;
    let league = body.iter().rev().find_map(|line| parse_league(line)).unwrap_or_default();
    let file_rules = FileRules::new(size, &NamedRule::new(league), assumed)?;

    let (moves, lines_after_moves) = split_off_moves(body, file_rules.rules)?;
    let mut cells = Vec::new();
    for (index, move_line) in moves.iter().enumerate() {
        cells.push(move_line.point().cell_of_move(file_rules.rules, index + 1)?);
    }

    let mut transcript = Transcript::from_game(file_rules.replay(Mark::X, &cells)?);
    transcript.unplayed_rule = file_rules.unplayed_rule;
    if moves.iter().any(|move_line| move_line.has_time) {
        transcript.left_out_of_export.push("the time of each move".into());
    }
    let names = lines_after_moves.iter().take_while(|line| is_name(line));
    for (side, name) in Mark::BOTH.into_iter().zip(names) {
        transcript.set_name(side, name);
    }
    Ok(transcript)
}

/// Parses the moves at the start of the lines after the header. Returns the moves and the lines after
/// them.
fn split_off_moves<'a>(
    body: &'a [&'a str],
    rules: Rules,
) -> anyhow::Result<(Vec<MoveLine>, &'a [&'a str])> {
    // One move more than the board holds is enough for the replay to refuse the game.
    let most_moves = rules.cell_count() + 1;
    let mut moves: Vec<MoveLine> =
        body.iter().map_while(|line| MoveLine::parse(line)).take(most_moves).collect();
    let rest = &body[moves.len()..];

    if rest.is_empty() && last_line_is_a_result(&moves) {
        moves.pop();
    }

    // A damaged line among the moves must not pass for the end of the game.
    if let [first_other_line, next_line, ..] = rest {
        let moves_go_on = *first_other_line != END_OF_GAME && MoveLine::parse(next_line).is_some();
        ensure!(
            !moves_go_on,
            "move {} is not written as x,y or as x,y,milliseconds",
            moves.len() + 1
        );
    }
    Ok((moves, rest))
}

/// Returns whether the last line that looks like a move is really a result. It is one if it begins with 0,
/// 1 or 2, and has no time although the moves have times.
fn last_line_is_a_result(moves: &[MoveLine]) -> bool {
    let [first, .., last] = moves else {
        return false;
    };
    first.has_time && !last.has_time && (0..=2).contains(&last.x)
}

/// A move line is `x,y` or `x,y,milliseconds`, where `x` and `y` count from 1 at the top left.
struct MoveLine {
    x: i64,
    y: i64,
    has_time: bool,
}

impl MoveLine {
    fn parse(line: &str) -> Option<Self> {
        // A fourth field is enough to show that the line is not a move.
        let fields = line.split(FIELD_SEPARATORS).take(4);
        let mut numbers = Vec::new();
        for field in fields {
            numbers.push(field.trim().parse().ok()?);
        }

        match numbers[..] {
            [x, y] => Some(Self { x, y, has_time: false }),
            [x, y, _milliseconds] => Some(Self { x, y, has_time: true }),
            _ => None,
        }
    }

    const fn point(&self) -> Point {
        Point { column: self.x.saturating_sub(1), row: self.y.saturating_sub(1) }
    }
}

/// Returns the board's size from a header such as `Piskvorky 15x15, 11:11, 0`.
fn parse_size(header: &str) -> Option<RuleFields> {
    let first_field = header.split([',', ';']).next()?;
    let size = first_field.get(FIRST_WORD.len()..)?;
    let (width, height) = size.split_once(['x', 'X'])?;
    let width = width.trim().parse().ok()?;
    let height = height.trim().parse().ok()?;
    Some(RuleFields::of_size(width, height))
}

/// Returns the league from a line that has a result and a league, such as `Standard1` from `0,Standard1`.
fn parse_league(line: &str) -> Option<&str> {
    let (result, league) = line.split_once(FIELD_SEPARATORS)?;
    let league = league.trim();
    let begins_with_a_result = result.parse::<i8>().is_ok();
    if begins_with_a_result && league.starts_with(char::is_alphabetic) {
        Some(league)
    } else {
        None
    }
}

/// Returns whether a line after the moves can be a player's name.
fn is_name(line: &str) -> bool {
    line.contains(char::is_alphabetic) && parse_league(line).is_none()
}
