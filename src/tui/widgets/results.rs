//! A small table with a column each for X's wins, O's wins and the draws.

use ratatui::layout::Constraint;
use ratatui::text::Line;
use ratatui::widgets::{Row, Table};

use crate::game::Outcome;
use crate::play::Tally;
use crate::tui::drawing::{short_count, theme};

const MIN_NAME_WIDTH: u16 = 11;
const MIN_COUNT_WIDTH: u16 = 6;

/// Returns X's wins, O's wins and the draws, in the order of the table's columns.
pub fn outcome_counts(tally: Tally) -> [u64; 3] {
    Outcome::ALL.map(|outcome| tally[outcome])
}

/// Returns a table in which each of `rows` has a name and a count for each outcome.
///
/// `titles` are the headings of X's and O's columns. A side with no title gets the usual label.
pub fn results_table<const N: usize>(
    titles: [Option<String>; 2],
    rows: [(&'static str, [u64; 3]); N],
) -> Table<'static> {
    let headings = Outcome::ALL.map(|outcome| column_heading(outcome, &titles));

    let mut widths = vec![Constraint::Min(MIN_NAME_WIDTH)];
    for heading in &headings {
        let width = MIN_COUNT_WIDTH.max(heading.width() as u16);
        widths.push(Constraint::Length(width));
    }

    let mut body = Vec::new();
    for (name, counts) in rows {
        let cells = counts.map(|count| Line::from(short_count(count)));
        body.push(named_row(name, cells));
    }

    Table::new(body, widths).header(named_row("", headings))
}

fn column_heading(outcome: Outcome, titles: &[Option<String>; 2]) -> Line<'static> {
    let title = match outcome.winner() {
        Some(winner) => titles[winner as usize].as_deref(),
        None => None,
    };
    let text = title.unwrap_or(Tally::label(outcome));
    Line::styled(text.to_owned(), theme::outcome_style(outcome))
}

/// Returns a row with its name at the left, and then its cells, each aligned to the right.
fn named_row(name: &'static str, cells: [Line<'static>; 3]) -> Row<'static> {
    let mut columns = vec![Line::from(name)];
    columns.extend(cells.map(Line::right_aligned));
    Row::new(columns)
}
