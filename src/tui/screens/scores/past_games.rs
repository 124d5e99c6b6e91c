//! The saved record: the all-time tally for one pairing, and the list of past games.

use jiff::tz::TimeZone;
use ratatui::prelude::*;
use ratatui::widgets::{HighlightSpacing, List, ListState, Paragraph, Wrap};

use crate::game::Mark;
use crate::history::{Archive, Entry, Pairing};
use crate::play::Setup;
use crate::tui::drawing::{Surface, fitting, theme};
use crate::tui::input::{Action, Direction};
use crate::tui::widgets::{counts, results_table, scrollbar};

const RESULT_WIDTH: usize = 6;

/// Returns the height of the list.
pub fn draw(
    surface: &mut Surface,
    area: Rect,
    archive: Option<&Archive>,
    setup: &Setup,
    state: &mut ListState,
) -> u16 {
    let Some(archive) = archive else {
        let reading = Paragraph::new("Reading the history...".dim());
        surface.render(reading.block(theme::panel("Past games")), area);
        return 0;
    };
    let rules = setup.rules;
    let [x, o] = Mark::BOTH.map(|mark| &setup.players[mark]);
    let [unaided, assisted] = [false, true].map(|assisted| {
        archive.record.tally(Pairing { rules, x: x.clone(), o: o.clone(), assisted })
    });
    let message = trouble(archive);
    let rows = [
        Constraint::Length(if (unaided + assisted).games() > 0 { 5 } else { 0 }),
        Constraint::Min(3),
        Constraint::Length(if message.is_some() { 2 } else { 0 }),
    ];
    let [record, games, trouble] = Layout::vertical(rows).areas(area);

    let titles = [format!("All time: {rules}, {x} vs {o}"), format!("All time: {x} vs {o}")];
    let table = results_table([("Unaided", counts(unaided)), ("Assisted", counts(assisted))]);
    surface.render(table.block(theme::panel(&fitting(titles, area.width - 4))), record);
    let message =
        message.map(|text| Paragraph::new(text).style(theme::WARNING).wrap(Wrap { trim: true }));
    surface.render(message, trouble.inner(Margin::new(2, 0)));

    // A row has no room for the line length or misère.
    let selected = state.selected().and_then(|index| archive.games.get(index));
    let rules = selected.map(|entry| format!(" {} ", entry.saved.game.rules())).unwrap_or_default();
    let panel = theme::panel("Past games").title_bottom(Line::from(rules).right_aligned());
    let games = surface.frame(panel, games);
    draw_list(surface, games, &archive.games, state);
    games.height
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

fn draw_list(surface: &mut Surface, area: Rect, games: &[Entry], state: &mut ListState) {
    if games.is_empty() {
        return surface.render(Line::styled("None yet", theme::FAINT), area);
    }
    let zone = TimeZone::system();
    // The pointer and the scrollbar take a column each.
    let list = List::new(games.iter().map(|entry| line(entry, &zone, area.width - 2)))
        .highlight_symbol("▸")
        .highlight_spacing(HighlightSpacing::Always)
        .highlight_style(Style::reset().reversed());
    StatefulWidget::render(list, Rect { width: area.width - 1, ..area }, surface.buffer, state);
    scrollbar(area, surface.buffer, games.len(), state.offset());
    for (index, row) in (state.offset()..games.len()).zip(area.rows()) {
        surface.hotspots.add(row, Action::Pick(index, Direction::Right));
    }
}

fn line(Entry { time, saved }: &Entry, zone: &TimeZone, width: u16) -> Line<'static> {
    let time = zone.to_datetime(*time);
    let rules = saved.game.rules();
    let players = format!("{} vs {}", saved.players[Mark::X], saved.players[Mark::O]);
    let size = format!("{}x{}", rules.width(), rules.height());
    let text = match width {
        68.. => format!("{}  {players:16}  {rules}", time.strftime("%Y-%m-%d %H:%M")),
        48.. => format!("{}  {size:5} {players}", time.strftime("%Y-%m-%d %H:%M")),
        _ => format!("{} {size} {players}", time.strftime("%b %d")),
    };
    let result = match saved.game.outcome() {
        Some(outcome) => {
            Span::styled(format!(" {outcome:>RESULT_WIDTH$}"), theme::outcome(outcome))
        }
        None => Span::styled(" resume", theme::STRONG),
    };
    let room = usize::from(width) - RESULT_WIDTH - 1;
    Line::from(vec![format!("{text:room$.room$}").into(), result])
}
