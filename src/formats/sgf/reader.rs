//! From the main line of SGF to a game.

use anyhow::{Context, bail, ensure};

use super::tree::{Property, main_line};
use crate::formats::transcript::{Assumed, Transcript, from_top};
use crate::game::{BySide, Cell, Cells, Game, Mark, Position, RuleFields, Rules};
use crate::text::printable;

pub fn read(text: &str, assumed: &Assumed, number: Option<u64>) -> anyhow::Result<Transcript> {
    let properties = main_line(text, number)?;
    let value = |name: &str| {
        Some(properties.iter().find(|found| found.name == name)?.values.first()?.trim())
    };
    let (rules, caveat) = rules(value, assumed)?;
    let (mut marks, mut moves, mut comments) = (BySide::<Cells>::default(), Vec::new(), Vec::new());
    for Property { name, values } in &properties {
        let (number, text) = (moves.len() + 1, values.first().map_or("", |text| text.trim()));
        match &**name {
            "B" | "W" => moves.push((side(name), cell(rules, number, text)?)),
            "AB" | "AW" | "AE" if number > 1 => {
                bail!("marks are added or removed after move {}, which no game does", number - 1)
            }
            "AB" | "AW" => marks[side(name)] = marks[side(name)] | cells(rules, values)?,
            "AE" => Mark::BOTH.into_iter().try_for_each(|mark| {
                cells(rules, values).map(|gone| marks[mark] = marks[mark] - gone)
            })?,
            "C" if !text.is_empty() => comments
                .push((moves.len(), printable(&Vec::from_iter(text.split_whitespace()).join(" ")))),
            _ => {}
        }
    }
    let turn = moves.first().map(|&(mark, _)| mark).or(value("PL").map(side));
    let (first, mut cells) = as_moves(rules, marks, turn)?;
    let set_up = cells.len();
    for (number, &(mark, cell)) in (1..).zip(&moves) {
        ensure!(
            (mark == first) == cells.len().is_multiple_of(2),
            "move {number}: {mark} moves out of turn"
        );
        cells.push(cell);
    }
    let game = Game::from_cells(rules, first, &cells).map_err(|bad| bad.after(set_up))?;
    let mut transcript = Transcript { set_up, ..Transcript::of(game) };
    transcript.comments = comments.into_iter().map(|(ply, text)| (ply + set_up, text)).collect();
    transcript.name(Mark::X, value("PB").unwrap_or_default());
    transcript.name(Mark::O, value("PW").unwrap_or_default());
    transcript.caveats.extend(caveat);
    if set_up > 0 {
        transcript.caveats.push(format!(
            "its {set_up} set-up marks are shown as the first moves, and are not judged"
        ));
    }
    Ok(transcript)
}

fn rules<'a>(
    value: impl Fn(&str) -> Option<&'a str>,
    assumed: &Assumed,
) -> anyhow::Result<(Rules, Option<String>)> {
    let number = |name, text: &str| {
        text.trim()
            .parse::<usize>()
            .with_context(|| format!("{name}[{}] is not a number", printable(text)))
    };
    let size = match value("SZ").map(|size| size.split_once(':').unwrap_or((size, size))) {
        Some((width, height)) => (number("SZ", width)?, number("SZ", height)?),
        None => assumed.rules.size().unwrap_or(if value("GM") == Some("1") {
            (19, 19)
        } else {
            (15, 15)
        }),
    };
    let rule = value("RU").unwrap_or("0").to_lowercase();
    let bits = rule.parse::<u8>().unwrap_or(0);
    let is_foreign = bits > 1 || rule.contains("renju") || rule.contains("caro");
    let rules = assumed.rules(RuleFields {
        win: value("WIN").map(|win| number("WIN", win)).transpose()?,
        misere: Some(value("MISERE") == Some("1")),
        overline: Some(bits & 1 == 0 && !rule.contains("standard")),
        ..RuleFields::of_size(size.0, size.1)
    })?;
    let caveat =
        format!("we do not play its rule, RU[{}], so it is judged as {rules}", printable(&rule));
    Ok((rules, is_foreign.then_some(caveat)))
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
    let is_pass = text.is_empty() || (text == "tt" && rules.width().max(rules.height()) < 20);
    ensure!(!is_pass, "move {number}: it is a pass, which this game does not have");
    let (column, row) =
        point(text).with_context(|| format!("move {number}: it is not two letters, such as hh"))?;
    from_top(rules, number, column, row)
}

/// Each value is a point, or a rectangle such as `aa:cb`.
fn cells(rules: Rules, values: &[String]) -> anyhow::Result<Cells> {
    let rectangle = |text: &String| {
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let (from, to) = (point(from)?, point(to)?);
        let points =
            (from.0..=to.0).flat_map(|column| (from.1..=to.1).map(move |row| (column, row)));
        points.map(|(column, row)| rules.cell_from_top(column, row)).collect::<Option<Cells>>()
    };
    let all = values.iter().try_fold(Cells::NONE, |all, text| Some(all | rectangle(text)?));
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
