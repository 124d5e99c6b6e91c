//! From the main line of SGF to a game.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, bail, ensure};
use encoding_rs::Encoding;
use itertools::Itertools;

use super::collection;
use super::syntax::{MainLine, Property};
use crate::formats::transcript::{AS_RECORDED, Assumed, Transcript, from_top, pick, replay};
use crate::game::{BySide, Cell, Cells, Ending, Game, Mark, Outcome, Position, RuleFields, Rules};
use crate::text::printable;

/// The properties that describe a game, which an export keeps.
const INFORMATION: [&str; 23] = [
    "PB", "PW", "KM", "HA", "RE", "RU", "DT", "EV", "RO", "GN", "PC", "GC", "BR", "WR", "BT", "WT",
    "TM", "OT", "ON", "SO", "US", "AN", "CP",
];

/// The properties that an export writes anew, or that say nothing of the game.
const REWRITTEN: [&str; 10] =
    ["FF", "GM", "CA", "SZ", "AP", "ST", "PL", "WIN", "MISERE", "OPENING"];
/// Of the kinds of property that are left out, only so many are named.
const MOST_NAMED: usize = 10;

pub fn read(
    file: &[u8],
    marked: Option<&'static Encoding>,
    assumed: &Assumed,
    number: Option<u64>,
) -> anyhow::Result<Transcript> {
    ensure!(assumed.rules.ultimate.is_none(), "SGF cannot hold a game of ultimate");
    let text =
        &*collection::games(file, marked).process_results(|games| pick(games, number))??.decode();
    let value =
        |name: &str| MainLine(text).find(|found| found.name == name).map(|found| found.text());
    // Gomoku is game 4, but its programs also write 1 and 5.
    if let Some(game) = value("GM").filter(|game| !["", "1", "4", "5"].contains(&&**game)) {
        bail!("it is a record of another game, GM[{:.8}]; gomoku is GM[4]", printable(&game));
    }
    let (rules, unknown_rule) = rules(value, assumed)?;
    let mut left_out = BTreeSet::new();
    let (mut marks, mut moves, mut comments) =
        (BySide::<Cells>::default(), Vec::new(), BTreeMap::<_, String>::new());
    let (mut line, mut stop, mut information) = (MainLine(text), None, BTreeMap::new());
    for property in line.by_ref() {
        let (name, number) = (&*property.name, moves.len() + 1);
        match name {
            "B" | "W" if is_no_move(rules, &property.text()) => {
                stop = Some((side(name), property.text()))
            }
            "B" | "W" if stop.is_some() => {
                bail!("move {number}: it is a pass, which this game does not have")
            }
            "B" | "W" if moves.len() <= rules.cell_count() => {
                moves.push((side(name), cell(rules, number, &property.text())?))
            }
            "AB" | "AW" | "AE" => {
                let cells = cells(rules, &property)?;
                ensure!(
                    number == 1 || cells.is_empty(),
                    "marks are added or removed after move {}, which no game does",
                    number - 1
                );
                let is_added = |mark| name != "AE" && mark == side(name);
                marks = BySide::from_fn(|mark| match name {
                    "AE" => marks[mark] - cells,
                    _ => marks[mark] | if is_added(mark) { cells } else { Cells::NONE },
                });
            }
            "C" => *comments.entry(moves.len()).or_default() += &(property.lines() + "\n"),
            _ => match INFORMATION.iter().find(|&&known| known == name) {
                Some(&name) => {
                    _ = information
                        .entry(name)
                        .or_insert_with(|| printable_lines(&property.lines()))
                }
                None if REWRITTEN.contains(&name) || left_out.len() == MOST_NAMED => {}
                None => _ = left_out.insert(format!("{name:.12}")),
            },
        }
    }
    let turn = moves.first().map(|&(mark, _)| mark).or(value("PL").as_deref().map(side));
    let (first, mut cells) = as_moves(rules, marks, turn)?;
    let set_up = cells.len();
    for (number, &(mark, cell)) in (1..).zip(&moves) {
        let is_in_turn = (mark == first) == cells.len().is_multiple_of(2);
        ensure!(is_in_turn, "move {number}: {mark} moves out of turn");
        cells.push(cell);
    }
    let game = replay(rules, unknown_rule.is_some(), |rules| Game::replay(rules, first, &cells))
        .map_err(|bad| bad.after(set_up))?;
    let opening = value("OPENING").and_then(|count| count.parse().ok()).unwrap_or(0);
    let mut transcript = Transcript::of(game.with_opening(set_up.max(opening)));
    transcript
        .left_out
        .extend(line.has_variations().then(|| "its variations, and any comments in them".into()));
    transcript.left_out.extend(
        (!left_out.is_empty()).then(|| format!("the properties {}", left_out.iter().join(", "))),
    );
    transcript.left_out.extend(
        stop.as_ref()
            .filter(|(_, word)| !word.eq_ignore_ascii_case("resign"))
            .map(|_| "the pass at its end".into()),
    );
    let resigned = stop.filter(|(_, word)| word.eq_ignore_ascii_case("resign"));
    let resigned = resigned.map(|(loser, _)| Ending::Resigned(loser));
    if let Some(ending) = information.get("RE").and_then(|text| result(text)).or(resigned) {
        transcript.state(ending);
    }
    // A rule that we play is written anew, since an option may have changed it.
    information.retain(|&name, text| !text.is_empty() && (name != "RU" || unknown_rule.is_some()));
    transcript.information = information;
    comments.retain(|_, text| !text.trim().is_empty());
    transcript.comments = comments
        .into_iter()
        .map(|(ply, text)| (ply + set_up, printable_lines(text.trim())))
        .collect();
    transcript.name(Mark::X, &value("PB").unwrap_or_default());
    transcript.name(Mark::O, &value("PW").unwrap_or_default());
    transcript.unknown_rule = unknown_rule;
    transcript
        .left_out
        .extend((set_up > 0).then(|| "its set-up marks, which become the first moves".into()));
    Ok(transcript)
}

fn printable_lines(text: &str) -> String {
    text.lines().map(printable).join("\n")
}

/// `B+R`, `W+Time`, `0` and the like.
fn result(text: &str) -> Option<Ending> {
    let text = text.to_uppercase();
    let Some((winner @ ("B" | "W"), how)) = text.split_once('+') else {
        return matches!(&*text, "0" | "DRAW" | "JIGO")
            .then_some(Ending::Stated(Outcome::Draw, AS_RECORDED));
    };
    let stated = |how| Ending::Stated(Outcome::win_for(side(winner)), how);
    Some(match how.chars().next() {
        Some('R') => Ending::Resigned(side(winner).other()),
        Some('T') => stated(" on time"),
        Some('F') => stated(" by forfeit"),
        _ => stated(AS_RECORDED),
    })
}

/// A pass or a resignation, with which a record may end.
fn is_no_move(rules: Rules, text: &str) -> bool {
    let is_off_board = text == "tt" && rules.cell_from_top(19, 19).is_none();
    is_off_board || ["", "pass", "resign"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn rules(
    value: impl Fn(&str) -> Option<String>,
    assumed: &Assumed,
) -> anyhow::Result<(Rules, Option<String>)> {
    let number = |name, text: &str| {
        text.trim()
            .parse::<usize>()
            .with_context(|| format!("{name}[{}] is not a number", printable(text)))
    };
    let is_one = |name| value(name).is_some_and(|text| text == "1");
    let size = match value("SZ").as_deref().map(|size| size.split_once(':').unwrap_or((size, size)))
    {
        Some((width, height)) => (number("SZ", width)?, number("SZ", height)?),
        None => assumed.rules.size().unwrap_or(if is_one("GM") { (19, 19) } else { (15, 15) }),
    };
    let stated = RuleFields {
        win: value("WIN").map(|win| number("WIN", &win)).transpose()?,
        misere: Some(is_one("MISERE")),
        ..RuleFields::of_size(size.0, size.1)
    };
    let rule = value("RU").unwrap_or_default();
    let is_named = ["", "0", "1"].contains(&&*rule)
        || ["free", "standard", "gomoku", "five"]
            .iter()
            .any(|word| rule.to_lowercase().contains(word));
    Ok(assumed.foreign_rules(stated, &rule, is_named)?)
}

fn side(name: &str) -> Mark {
    if name.ends_with(['W', 'w']) { Mark::O } else { Mark::X }
}

fn point(text: &str) -> Option<(i64, i64)> {
    let letter =
        |byte: u8| byte.is_ascii_alphabetic().then(|| i64::from(byte.to_ascii_lowercase() - b'a'));
    let &[column, row] = text.trim().as_bytes() else { return None };
    letter(column).zip(letter(row))
}

fn cell(rules: Rules, number: usize, text: &str) -> anyhow::Result<Cell> {
    let (column, row) =
        point(text).with_context(|| format!("move {number}: it is not two letters, such as hh"))?;
    from_top(rules, number, column, row)
}

/// Each value is a point, or a rectangle such as `aa:cb`.
fn cells(rules: Rules, property: &Property) -> anyhow::Result<Cells> {
    let rectangle = |text: &str| {
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let (from, to) = (point(from)?, point(to)?);
        let points =
            (from.0..=to.0).flat_map(|column| (from.1..=to.1).map(move |row| (column, row)));
        points.map(|(column, row)| rules.cell_from_top(column, row)).collect::<Option<Cells>>()
    };
    let mut values = property.values().filter(|text| !text.is_empty());
    let all = values.try_fold(Cells::NONE, |all, text| Some(all | rectangle(text)?));
    all.context("a set-up mark is not on the board")
}

/// Who would have started a game that reaches the set-up marks, and its moves.
fn as_moves(
    rules: Rules,
    marks: BySide<Cells>,
    turn: Option<Mark>,
) -> anyhow::Result<(Mark, Vec<Cell>)> {
    const UNREACHED: &str = "no game reaches its set-up marks";
    ensure!((marks[Mark::X] & marks[Mark::O]).is_empty(), "{UNREACHED}: two share a cell");
    let position = Position::arrange(rules, marks, turn.unwrap_or(Mark::X)).context(UNREACHED)?;
    ensure!(position.outcome().is_none(), "its set-up marks leave no game to play");
    let count = position.taken().len();
    let first = if count.is_multiple_of(2) { position.turn() } else { position.turn().other() };
    let mut sides = [first, first.other()].map(|mark| marks[mark].iter());
    Ok((first, (0..count).filter_map(|ply| sides[ply % 2].next()).collect()))
}
