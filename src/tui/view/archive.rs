//! The saved record in the score view: the all-time tally for this pairing, and the past games.

use jiff::tz::TimeZone;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::sheet::{Sheet, fitting};
use super::table::{counts, table};
use super::theme;
use crate::game::Mark;
use crate::history::{Archive, Entry, Pairing};
use crate::tui::app::{Action, App};
use crate::tui::hotspots::List;

pub fn draw(sheet: &mut Sheet, area: Rect, app: &App, selected: usize) {
    let Some(archive) = &app.findings.archive else {
        let inner = sheet.frame(theme::panel("All time"), area);
        return sheet.render(Line::styled("Reading the history...", theme::FAINT), inner);
    };
    let message = trouble(archive).unwrap_or_default();
    let trouble_rows = if message.is_empty() { 0 } else { 2 };
    let rows = [Constraint::Length(5), Constraint::Min(3), Constraint::Length(trouble_rows)];
    let [record, games, trouble] = Layout::vertical(rows).areas(area);

    let setup = app.chosen_setup();
    let (rules, [x, o]) = (setup.rules, Mark::BOTH.map(|mark| setup.players[mark]));
    let title = fitting(
        [format!("All time: {rules}, {x} vs {o}"), format!("All time: {x} vs {o}")],
        area.width - 4,
    );
    let record = sheet.frame(theme::panel(&title), record);
    let tally = |assisted| counts(archive.record.tally(Pairing { rules, x, o, assisted }));
    sheet.render(table([("Unaided", tally(false)), ("Assisted", tally(true))]), record);

    // A row has no room for the line length or misère.
    let rules = archive.games.get(selected).map(|entry| format!(" {} ", entry.saved.game.rules()));
    let panel = theme::panel("Past games")
        .title_bottom(Line::from(rules.unwrap_or_default()).right_aligned());
    let games = sheet.frame(panel, games);
    draw_games(sheet, games, &archive.games, selected);
    let message = Paragraph::new(message).style(theme::WARNING).wrap(Wrap { trim: true });
    sheet.render(message, trouble.inner(Margin::new(2, 0)));
}

fn trouble(archive: &Archive) -> Option<String> {
    let named = Vec::from_iter(archive.skipped_lines.iter().map(u64::to_string));
    let lines = match (archive.skips, archive.skips - named.len()) {
        (0, _) => {
            return archive.error.as_ref().map(|error| format!("Cannot read the history: {error}"));
        }
        (1, _) => format!("line {}", named[0]),
        (_, 0) => format!("lines {}", named.join(", ")),
        (_, more) => format!("lines {} and {more} more", named.join(", ")),
    };
    Some(format!("Skipped {lines}; run tictactoe stats to see why."))
}

fn draw_games(sheet: &mut Sheet, area: Rect, games: &[Entry], selected: usize) {
    if games.is_empty() {
        return sheet.render(Line::styled("None yet", theme::FAINT), area);
    }
    let (page, zone) = (usize::from(area.height).max(1), TimeZone::system());
    sheet.hotspots.list =
        Some(List { at: selected, first: 0, last: games.len() - 1, home: 0, page });
    for ((index, entry), row) in
        games.iter().enumerate().skip(selected / page * page).zip(area.rows())
    {
        let pointer = if index == selected { "▸" } else { " " };
        sheet.render(Line::from(format!("{pointer}{}", describe(entry, &zone, area.width))), row);
        if let Some(outcome) = entry.saved.game.outcome() {
            let result = Span::styled(format!(" {outcome:>6}"), theme::outcome(outcome));
            sheet.render(Line::from(result).right_aligned(), row);
        }
        if index == selected {
            sheet.restyle(row, Style::reset().reversed());
        }
        sheet.hotspots.add(row, Action::Open(index));
    }
}

fn describe(Entry { time, saved }: &Entry, zone: &TimeZone, width: u16) -> String {
    let (time, rules) = (zone.to_datetime(*time), saved.game.rules());
    let [x, o] = Mark::BOTH.map(|mark| saved.players[mark]);
    let (size, players) = (format!("{}x{}", rules.width(), rules.height()), format!("{x} vs {o}"));
    match width {
        68.. => format!("{}  {players:16}  {rules}", time.strftime("%Y-%m-%d %H:%M")),
        48.. => format!("{}  {size:5} {players}", time.strftime("%Y-%m-%d %H:%M")),
        _ => format!("{} {size:5} {players}", time.strftime("%b %d")),
    }
}
