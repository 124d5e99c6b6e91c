//! Pairs such as `7,8 9,6`, which other programs write for moves. Read as cell numbers they would make
//! a wrong game, and they do not say where they count from, so they get a message.

use itertools::Itertools;

use crate::game::{Labels, Rules};

/// Enough to show how a list is spelled.
const SHOWN: usize = 12;

/// The pairs, if that is all the text holds and there are at least two, or a negative number.
pub fn pairs(text: &str) -> Option<Vec<(i64, i64)>> {
    let is_gap = |c: char| c == ',' || c.is_whitespace();
    let split = |separates: fn(char) -> bool| {
        let groups = text.split(separates).filter(|group| !group.chars().all(is_gap));
        let pair = |group: &str| {
            let (x, y) = group.trim_matches(is_gap).split_once(',')?;
            Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        let pairs = groups.take(1000).map(pair).collect::<Option<Vec<(i64, i64)>>>()?;
        (pairs.len() > 1 || pairs.iter().any(|&(x, y)| x.min(y) < 0)).then_some(pairs)
    };
    split(|c| "\r\n;()[]".contains(c)).or_else(|| split(char::is_whitespace))
}

pub fn advice(rules: Rules, pairs: &[(i64, i64)]) -> String {
    let (pairs, more) =
        (&pairs[..pairs.len().min(SHOWN)], if pairs.len() > SHOWN { " ..." } else { "" });
    let spelling = |(left, top): (usize, usize), meaning| {
        let cell = |&(x, y): &(i64, i64)| {
            rules.cell_from_top(x.saturating_add(left as i64), y.saturating_add(top as i64))
        };
        let cells = pairs.iter().map(cell).collect::<Option<Vec<_>>>()?;
        Some(format!(
            "{}{more} for {meaning}",
            Labels::Names(rules).list(cells, " ").to_lowercase()
        ))
    };
    let numbers = pairs.iter().map(|(x, y)| format!("{x} {y}")).join(" ");
    let mut spellings = [
        spelling((0, 0), "x,y from 0 at the top left"),
        spelling((rules.width() / 2, rules.height() / 2), "offsets from the centre"),
        (!numbers.contains('-')).then(|| format!("{numbers}{more} for cell numbers")),
    ]
    .into_iter()
    .flatten();
    let spellings = spellings.join("; or ");
    let colon = if spellings.is_empty() { "" } else { ": " };
    format!(
        "these look like coordinates or offsets. Write each move as a name such as h8{colon}{spellings}"
    )
}
