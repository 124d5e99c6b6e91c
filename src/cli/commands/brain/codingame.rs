//! Playing ultimate by CodinGame's protocol.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;

use super::Thinker;
use crate::cli::console::input_lines;
use crate::game::{Cells, Mark, Position, Rules};
use crate::players::bot::codingame::{parse_point, point};
use crate::text::printable;

pub fn serve(mut thinker: Thinker, rules: Rules, time: Duration) -> anyhow::Result<()> {
    let (mut lines, mut position) = (input_lines(), Position::new(rules, Mark::X));
    let mut next_line = || anyhow::Ok(lines.next_filled()?.map(|line| line.text).transpose()?);
    let cell = |line: &str| {
        let cell = parse_point(line).and_then(|(column, row)| rules.cell_from_top(column, row));
        cell.with_context(|| {
            format!("\"{}\" is not a row and a column from 0 to 8", printable(line))
        })
    };
    while let Some(last) = next_line()? {
        if parse_point(&last) == Some((-1, -1)) {
            position = Position::new(rules, Mark::X);
        } else {
            position
                .check(cell(&last)?)
                .with_context(|| format!("the other side cannot play {}", printable(&last)))?;
            position.play(cell(&last)?);
        }
        let Some(count) = next_line()? else { break };
        let count: u8 = count
            .parse()
            .with_context(|| format!("\"{}\" is not a number of moves", printable(&count)))?;
        let mut listed = Cells::NONE;
        for _ in 0..count {
            listed.insert(cell(&next_line()?.context("the input ended among the legal moves")?)?);
        }
        let offered = listed & position.legal_moves();
        let first = offered.iter().next().context("none of the listed moves is legal")?;
        let chosen = (offered.len() > 1).then(|| thinker.choose(&position, time, usize::MAX));
        let chosen = chosen.filter(|&cell| offered.contains(cell)).unwrap_or(first);
        position.play(chosen);
        writeln!(io::stdout(), "{}", point(rules, chosen))?;
    }
    Ok(())
}
