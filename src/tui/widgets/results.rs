//! A small table with a column for each result.

use ratatui::layout::Constraint;
use ratatui::text::Line;
use ratatui::widgets::{Row, Table};

use crate::game::Outcome;
use crate::play::Tally;
use crate::tui::drawing::{brief, theme};

pub fn counts(tally: Tally) -> [u64; 3] {
    Outcome::ALL.map(|outcome| tally[outcome])
}

/// Named rows with a count for each result. A side's column has its title, if it has one.
pub fn results_table<const N: usize>(
    titles: [Option<String>; 2],
    rows: [(&'static str, [u64; 3]); N],
) -> Table<'static> {
    let row = |name, cells: [Line<'static>; 3]| {
        Row::new([Line::from(name)].into_iter().chain(cells.map(Line::right_aligned)))
    };
    let labels = Outcome::ALL.map(|outcome| {
        let title = outcome.winner().and_then(|mark| titles[mark as usize].as_deref());
        let label = title.unwrap_or(Tally::label(outcome)).to_owned();
        Line::styled(label, theme::outcome(outcome))
    });
    let [x, o, draws] =
        labels.each_ref().map(|label| Constraint::Length(6.max(label.width() as u16)));
    let widths = [Constraint::Min(11), x, o, draws];
    let rows = rows.map(|(name, counts)| row(name, counts.map(|count| brief(count).into())));
    Table::new(rows, widths).header(row("", labels))
}
