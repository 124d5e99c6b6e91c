//! The saved record: the all-time tally for one pairing, and the list of past games.

use jiff::tz::TimeZone;
use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use crate::game::Mark;
use crate::history::{Entry, HistorySummary, Pairing};
use crate::play::Setup;
use crate::tui::drawing::{Sides, Surface, fitting, padded, theme};
use crate::tui::input::{Action, Direction};
use crate::tui::widgets::{BottomLine, Scrolled, results_table};

const RESULT_WIDTH: usize = 6;

pub fn draw(
    surface: &mut Surface,
    area: Rect,
    archive: Option<&HistorySummary>,
    setup: &Setup,
    selected: usize,
) {
    let Some(archive) = archive else {
        let reading = Paragraph::new("Reading the history...".dim());
        return surface.render(reading.block(theme::panel("Past games")), area);
    };
    let rules = setup.rules;
    let [x, o] = Mark::BOTH.map(|mark| &setup.players[mark]);
    let [unaided, assisted] = [false, true].map(|assisted| {
        let [x_name, o_name] = Mark::BOTH.map(|mark| setup.names[mark].clone());
        archive.all_time.between(Pairing {
            rules,
            x: x.clone(),
            o: o.clone(),
            x_name,
            o_name,
            assisted,
        })
    });
    let message = trouble(archive);
    let rows = [
        Constraint::Length(if [unaided, assisted] != [[0; 3]; 2] { 5 } else { 0 }),
        Constraint::Min(3),
        Constraint::Length(if message.is_some() { 2 } else { 0 }),
    ];
    let [record, games, trouble] = Layout::vertical(rows).areas(area);

    let (sides, versus) = (Sides::of(setup), Sides::of(setup).versus());
    let titles = [format!("All time: {rules}, {versus}"), format!("All time: {versus}")];
    let table = results_table(
        Mark::BOTH.map(|mark| sides.title(mark)),
        [("Unaided", unaided), ("Assisted", assisted)],
    );
    surface.render(table.block(theme::panel(&fitting(titles, area.width - 4))), record);
    surface.render(message.map(|text| BottomLine(Line::styled(text, theme::WARNING))), trouble);

    // A row has no room for the line length or misère.
    let rules = archive.games.get(selected).map(|entry| entry.saved.game.rules());
    let rules = rules.map_or(String::new(), |rules| format!(" {rules} "));
    let panel = theme::panel("Past games").title_bottom(Line::from(rules).right_aligned());
    let games = surface.frame(panel, games);
    draw_list(surface, games, &archive.games, selected);
}

fn trouble(archive: &HistorySummary) -> Option<String> {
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

fn draw_list(surface: &mut Surface, area: Rect, games: &[Entry], selected: usize) {
    if games.is_empty() {
        return surface.render(Line::styled("None yet", theme::FAINT), area);
    }
    let zone = TimeZone::system();
    // The pointer and the scrollbar take a column each.
    let line = |index| {
        let mut line = line(&games[index], &zone, area.width - 2);
        line.spans.insert(0, if index == selected { "▸" } else { " " }.into());
        for span in line.iter_mut().filter(|_| index == selected) {
            span.style = Style::reset().reversed();
        }
        line
    };
    for (index, row) in Scrolled::default().draw(surface, area, games.len(), selected, line) {
        surface.hotspots.add(row, Action::Pick(index, Direction::Right));
    }
}

fn line(Entry { time, saved }: &Entry, zone: &TimeZone, width: u16) -> Line<'static> {
    let time = zone.to_datetime(*time);
    let rules = saved.game.rules();
    let players = Sides::of_saved(saved).versus();
    let size = rules.board_word();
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
    Line::from(vec![padded(&text, room).into(), result])
}
