//! Piskvork's `.psq`: a header with the size, a line for each move, and then the players' names.

use anyhow::{Context, ensure};

use super::transcript::{Assumed, Transcript, from_top};
use crate::game::{Game, Mark, RuleFields};

pub fn read(text: &str, assumed: &Assumed) -> anyhow::Result<Transcript> {
    let mut lines =
        text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).peekable();
    let size = lines.next().and_then(size).context("its first line has no size, such as 15x15")?;
    let rules = assumed.rules(RuleFields::of_size(size.0, size.1))?;
    let mut cells = Vec::new();
    while let Some((x, y)) = lines.peek().copied().and_then(point) {
        cells.push(from_top(rules, cells.len() + 1, x.saturating_sub(1), y.saturating_sub(1))?);
        lines.next();
    }
    let rest = Vec::from_iter(lines);
    // Otherwise a damaged line would pass for the end of the game.
    ensure!(
        rest.iter().take(2).all(|line| point(line).is_none()),
        "move {}: it is not x,y,milliseconds",
        cells.len() + 1
    );
    let mut transcript = Transcript::of(Game::from_cells(rules, Mark::X, &cells)?);
    let names = rest.into_iter().take_while(|line| line.contains(char::is_alphabetic));
    Mark::BOTH.into_iter().zip(names).for_each(|(mark, name)| transcript.name(mark, name));
    Ok(transcript)
}

fn size(header: &str) -> Option<(usize, usize)> {
    let (width, height) =
        header.split([',', ';']).next()?.get("piskvorky".len()..)?.split_once(['x', 'X'])?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

/// A move has three numbers. A line with two is the result.
fn point(line: &str) -> Option<(i64, i64)> {
    let numbers = line.split([',', ';', '\t']).map(|field| field.trim().parse().ok());
    let [x, y, _milliseconds] = numbers.collect::<Option<Vec<_>>>()?[..] else { return None };
    Some((x, y))
}
