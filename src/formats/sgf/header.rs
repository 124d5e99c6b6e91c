//! This module reads the properties that describe a game of SGF as a whole: its kind, its rules and its
//! result.
//!
//! A *property* of SGF is a name with values in square brackets, such as `SZ[15]`. The
//! *assumptions* are what the command line says about the rules and about who starts.

use anyhow::{Context, bail};

use super::syntax::{parse_colour, property_text};
use crate::formats::file_rules::{Assumptions, FileRules, NamedRule};
use crate::formats::transcript::AS_RECORDED;
use crate::game::{Ending, Outcome, RuleFields};
use crate::text::printable;

/// `GM` numbers the kind of game. Gomoku is 4, but its programs also write 1, 5 or nothing.
const GOMOKU_GAME_KINDS: [&str; 4] = ["", "1", "4", "5"];
/// This value of `GM` stands for Go, whose usual board is larger than gomoku's.
const GO_GAME_KIND: &str = "1";
const USUAL_GO_SIDE: usize = 19;
const USUAL_GOMOKU_SIDE: usize = 15;

/// These values of `RU` are rules that this program plays: none, freestyle, and exactly five.
const PLAYED_RULE_NUMBERS: [&str; 3] = ["", "0", "1"];
/// Any other value of `RU` must contain one of these words to be a rule that this program plays.
const PLAYED_RULE_WORDS: [&str; 4] = ["free", "standard", "gomoku", "five"];

/// Refuses a record of another game, such as Othello or chess.
pub fn check_game_is_gomoku(game_text: &str) -> anyhow::Result<()> {
    let game_kind = property_text(game_text, "GM").unwrap_or_default();
    if !GOMOKU_GAME_KINDS.contains(&game_kind.as_str()) {
        bail!(
            "it is a record of another game, GM[{:.8}]. A record of five in a row has GM[4]",
            printable(&game_kind)
        );
    }
    Ok(())
}

/// Works out a game's rules from its properties and the command line.
pub fn read_rules(game_text: &str, assumed: &Assumptions) -> anyhow::Result<FileRules> {
    let (width, height) = read_size(game_text, assumed)?;
    let mut stated = RuleFields::of_size(width, height);
    if let Some(line_length) = property_text(game_text, "WIN") {
        stated.win = Some(parse_number("WIN", &line_length)?);
    }
    let is_misere = property_text(game_text, "MISERE").as_deref() == Some("1");
    stated.misere = Some(is_misere);

    let rule_name = property_text(game_text, "RU").unwrap_or_default();
    let named_rule = if is_familiar_rule(&rule_name) {
        NamedRule::new(&rule_name)
    } else {
        NamedRule { name: &rule_name, is_played_here: false }
    };
    Ok(FileRules::new(stated, &named_rule, assumed)?)
}

/// Returns the board's width and height. They come from `SZ[15]` or `SZ[15:10]`, or else from the command
/// line, or else from the kind of game.
fn read_size(game_text: &str, assumed: &Assumptions) -> anyhow::Result<(usize, usize)> {
    if let Some(size) = property_text(game_text, "SZ") {
        let (width, height) = size.split_once(':').unwrap_or((&size, &size));
        return Ok((parse_number("SZ", width)?, parse_number("SZ", height)?));
    }
    if let Some(size) = assumed.rules.size() {
        return Ok(size);
    }

    let is_labelled_go = property_text(game_text, "GM").as_deref() == Some(GO_GAME_KIND);
    let side = if is_labelled_go { USUAL_GO_SIDE } else { USUAL_GOMOKU_SIDE };
    Ok((side, side))
}

fn parse_number(property_name: &str, text: &str) -> anyhow::Result<usize> {
    let number = text.trim().parse();
    number.with_context(|| format!("{property_name}[{}] is not a number", printable(text)))
}

/// Returns whether a value of `RU` looks like one of the rules that this program plays.
fn is_familiar_rule(rule_name: &str) -> bool {
    let lowercase_name = rule_name.to_lowercase();
    let has_a_familiar_word = PLAYED_RULE_WORDS.iter().any(|word| lowercase_name.contains(word));
    PLAYED_RULE_NUMBERS.contains(&rule_name) || has_a_familiar_word
}

/// Parses a value of `RE`, such as `B+R` for a win by resignation, `W+Time`, or `0` for a draw.
pub fn parse_result(text: &str) -> Option<Ending> {
    let text = text.to_uppercase();
    if matches!(text.as_str(), "0" | "DRAW" | "JIGO") {
        return Some(Ending::Stated(Outcome::Draw, AS_RECORDED));
    }

    let (colour, how_it_was_won) = text.split_once('+')?;
    if !matches!(colour, "B" | "W") {
        return None;
    }
    let winner = parse_colour(colour);
    let outcome = Outcome::win_for(winner);
    let ending = match how_it_was_won.chars().next() {
        Some('R') => Ending::Resigned(winner.other()),
        Some('T') => Ending::Stated(outcome, " on time"),
        Some('F') => Ending::Stated(outcome, " by forfeit"),
        _ => Ending::Stated(outcome, AS_RECORDED),
    };
    Some(ending)
}
