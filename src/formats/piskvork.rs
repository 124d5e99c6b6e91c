//! Piskvork's `.psq`: a header with the size, a line for each move, and then the players' names.
//! Gomocup's files end with a result, which does not reliably follow the colours, and the league.

use anyhow::{Context, ensure};
use itertools::Itertools;

use super::transcript::{from_top, replay};
use super::{Assumed, Transcript};
use crate::game::{Game, Mark, RuleFields};

pub fn read(text: &str, assumed: &Assumed) -> anyhow::Result<Transcript> {
    let lines =
        text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let (width, height) = size(lines[0]).context("its first line has no size, such as 15x15")?;
    let league = lines[1..].iter().rev().find_map(|line| league(line)).unwrap_or_default();
    let (rules, unknown_rule) =
        assumed.foreign_rules(RuleFields::of_size(width, height), league, true)?;
    let mut moves =
        lines[1..].iter().map_while(|line| point(line)).take(rules.cell_count() + 1).collect_vec();
    let rest = &lines[1 + moves.len()..];
    // Where the moves have times, a last line without one is a result.
    if rest.is_empty() && matches!(moves[..], [(.., true), .., (0..=2, _, false)]) {
        moves.pop();
    }
    // Otherwise a damaged line would pass for the end of the game.
    let is_damaged = matches!(rest, [line, next, ..] if *line != "-1" && point(next).is_some());
    ensure!(!is_damaged, "move {}: it is not x,y or x,y,milliseconds", moves.len() + 1);
    let has_times = moves.iter().any(|&(.., has_time)| has_time);
    let cells = (1..).zip(moves).map(|(number, (x, y, _))| {
        from_top(rules, number, x.saturating_sub(1), y.saturating_sub(1))
    });
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    let mut transcript = Transcript::of(replay(rules, unknown_rule.is_some(), |rules| {
        Game::replay(rules, Mark::X, &cells)
    })?);
    transcript.left_out.extend(has_times.then(|| "the time of each move".into()));
    let names = rest
        .iter()
        .take_while(|line| line.contains(char::is_alphabetic) && self::league(line).is_none());
    Mark::BOTH.into_iter().zip(names).for_each(|(mark, name)| transcript.name(mark, name));
    transcript.unknown_rule = unknown_rule;
    Ok(transcript)
}

/// `Standard1` from `0,Standard1`.
fn league(line: &str) -> Option<&str> {
    let (result, league) = line.split_once([',', ';', '\t'])?;
    let league = league.trim();
    (result.parse::<i8>().is_ok() && league.starts_with(char::is_alphabetic)).then_some(league)
}

fn size(header: &str) -> Option<(usize, usize)> {
    let (width, height) =
        header.split([',', ';']).next()?.get("piskvorky".len()..)?.split_once(['x', 'X'])?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

/// A move's column and row, and whether it has a time.
fn point(line: &str) -> Option<(i64, i64, bool)> {
    let numbers = line.split([',', ';', '\t']).take(4).map(|field| field.trim().parse().ok());
    match numbers.collect::<Option<Vec<_>>>()?[..] {
        [x, y] => Some((x, y, false)),
        [x, y, _] => Some((x, y, true)),
        _ => None,
    }
}
