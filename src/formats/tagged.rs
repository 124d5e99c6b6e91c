//! Tags as in chess's PGN, then numbered moves, then the result. PlayOK exports this, and plays exactly five.
//! No other tag, and no result, says anything of the rules.
//!
//! At PlayOK, the tags and the result name the players as they sat down, and they may change colours after the
//! opening. Each move number holds the first player's entry and then the second's, and a colour word
//! is the colour that its player takes.

use itertools::Itertools;

use super::transcript::{AS_RECORDED, pick};
use super::{Assumed, Transcript};
use crate::game::{Ending, Game, Mark, Outcome, RuleFields, Rules};
use crate::notation::without_number;
use crate::text::printable;

const COLOURS: [&str; 2] = ["black", "white"];
/// Those that an export keeps, and those that say no more than the game does.
const READ: [&str; 9] = ["Black", "White", "X", "O", "Result", "Date", "Event", "Site", "GameType"];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// People also paste the moves without the tags.
pub fn is_tagged(text: &str) -> bool {
    let is_own_word =
        |word: &str| COLOURS.iter().chain(&RESULTS).any(|own| own.eq_ignore_ascii_case(word));
    lines(text).next().is_some_and(|first| {
        tag(first).is_some() || first.starts_with("1.") && text.split_whitespace().any(is_own_word)
    })
}

pub fn read(text: &str, assumed: &Assumed, number: Option<u64>) -> anyhow::Result<Transcript> {
    let games = lines(text).peekable().batching(|lines| {
        let tags = lines
            .peeking_take_while(|line| tag(line).is_some())
            .filter_map(tag)
            .take(100)
            .collect_vec();
        let mut body = String::new();
        while !RESULTS.iter().any(|result| body.ends_with(result))
            && let Some(line) = lines.next_if(|line| tag(line).is_none())
        {
            body.extend([" ", line]);
        }
        (!tags.is_empty() || !body.is_empty()).then_some((tags, body))
    });
    let (tags, body) = pick(games, number)?;
    let value = |name: &str| {
        tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|tag| tag.1)
    };
    let body = body.to_lowercase();
    let side = value("GameType").and_then(|kind| kind.split(',').nth(1)?.trim().parse().ok());
    // Its words for a choice of colours are its own too, in moves that were pasted without their tags.
    let is_playok = side.is_some()
        || value("Site").is_some_and(|site| site.to_lowercase().contains("playok"))
        || assumed.rules == RuleFields::default()
            && body.split_whitespace().any(|word| COLOURS.contains(&word));
    let (width, height) =
        side.map(|side| (side, side)).or(assumed.rules.size()).unwrap_or((15, 15));
    let rules = if is_playok {
        assumed.foreign_rules(RuleFields::of_size(width, height), "standard", true)?.0
    } else {
        Rules::new(assumed.rules)?
    };

    let (mut moves, mut result, mut swapped) = (String::new(), value("Result"), false);
    for (entry, word) in body.split_whitespace().filter_map(without_number).enumerate() {
        match COLOURS.iter().position(|&colour| colour == word) {
            Some(colour) => swapped = colour != entry % 2,
            None if RESULTS.contains(&word) => result = Some(word),
            None if word == "--" => {}
            None => moves.extend([word, " "]),
        }
    }
    let starter = if is_playok { Mark::X } else { assumed.first };
    let mut transcript = Transcript::of(Game::from_list(rules, starter, &moves)?);
    let first = if swapped { Mark::O } else { Mark::X };
    transcript.name(first, value("Black").or(value("X")).unwrap_or_default());
    transcript.name(first.other(), value("White").or(value("O")).unwrap_or_default());
    let outcomes = [Outcome::win_for(first), Outcome::win_for(first.other()), Outcome::Draw];
    let stated = RESULTS.into_iter().zip(outcomes).find(|&(word, _)| Some(word) == result);
    if let Some((_, outcome)) = stated {
        transcript.state(Ending::Stated(outcome, AS_RECORDED));
    }
    let date = value("Date").map(|date| date.replace('.', "-"));
    for (name, text) in [("DT", date.as_deref()), ("EV", value("Event")), ("PC", value("Site"))] {
        transcript
            .information
            .extend(text.filter(|text| !text.contains('?')).map(|text| (name, printable(text))));
    }
    let others = tags
        .iter()
        .map(|tag| tag.0)
        .filter(|name| !READ.iter().any(|read| read.eq_ignore_ascii_case(name)));
    let others = others.map(|name| format!("{name:.20}")).join(", ");
    transcript.left_out.extend((!others.is_empty()).then(|| format!("the tags {others}")));
    Ok(transcript)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    // Tags may share a line.
    text.split(['\r', '\n'])
        .flat_map(|line| line.split_inclusive("\"]"))
        .map(str::trim)
        .filter(|line| !line.is_empty())
}

/// `[Name "value"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    name.chars().all(char::is_alphanumeric).then_some((name, value))
}
