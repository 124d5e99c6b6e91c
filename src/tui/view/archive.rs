//! The saved record in the score view: the all-time tally for this pairing, and the past games.

use jiff::tz::TimeZone;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::scores::{counts, table};
use super::sheet::{Sheet, fitting};
use super::theme;
use crate::game::Mark;
use crate::history::{Entry, Pairing};
use crate::tui::app::{Action, App};
use crate::tui::hotspots::List;

pub fn draw(sheet: &mut Sheet, area: Rect, app: &App, selected: usize) {
    let Some(archive) = &app.findings.archive else {
        let inner = sheet.frame(theme::panel("All time"), area);
        return sheet.render(Line::styled("Reading the history...", theme::FAINT), inner);
    };
    let trouble_rows = if archive.trouble.is_some() { 2 } else { 0 };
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

    let games = sheet.frame(theme::panel("Past games"), games);
    draw_games(sheet, games, &archive.games, selected);
    let message = Paragraph::new(archive.trouble.as_deref().unwrap_or_default());
    sheet.render(message.style(theme::WARNING.not_bold()).wrap(Wrap { trim: true }), trouble);
}

fn draw_games(sheet: &mut Sheet, area: Rect, games: &[Entry], selected: usize) {
    if games.is_empty() {
        return sheet.render(Line::styled("None yet", theme::FAINT), area);
    }
    let (page, zone) = (usize::from(area.height).max(1), TimeZone::system());
    sheet.hotspots.list = List { at: selected, first: 0, last: games.len() - 1, home: 0, page };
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
