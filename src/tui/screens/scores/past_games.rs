//! The page of the history: the all-time record between the present players, and the list of past games.

use itertools::Itertools;
use jiff::tz::TimeZone;
use ratatui::prelude::*;
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthStr;

use crate::game::Mark;
use crate::history::{HistoryEntry, HistorySummary, Pairing};
use crate::play::Setup;
use crate::players::Name;
use crate::tui::drawing::{Sides, Surface, cut_or_padded, first_that_fits, theme};
use crate::tui::input::{Action, Direction};
use crate::tui::model::Session;
use crate::tui::widgets::{BottomMessage, ScrollPosition, results_table};

const LIST_TITLE: &str = "Past games";

/// The record's panel holds a header and two rows.
const RECORD_HEIGHT: u16 = 5;
/// The list's panel holds at least one game.
const MIN_LIST_HEIGHT: u16 = 3;
const WARNING_HEIGHT: u16 = 2;
/// The columns of a panel's top edge that its title cannot use.
const TITLE_MARGIN: u16 = 4;
/// The pointer and the scrollbar take one column of the list each.
const LIST_MARGIN: u16 = 2;
const RESULT_WIDTH: usize = 6;
/// The least width of the column of players, in a line that spells out its rules.
const PLAYERS_WIDTH: usize = 16;
/// From this width on, a game's line spells out its rules.
const WIDTH_FOR_RULES: u16 = 68;
/// From this width on, a game's line has the year and the time of day.
const WIDTH_FOR_TIME: u16 = 48;

pub fn draw_while_reading(surface: &mut Surface, area: Rect) {
    let paragraph = Paragraph::new("Reading the history...".dim());
    surface.render(paragraph.block(theme::panel(LIST_TITLE)), area);
}

/// Draws the record between the session's players if they have one, then the list, and then a warning if
/// any of the history could not be read. `selected` is the index of a game in the list.
pub fn draw(
    surface: &mut Surface,
    area: Rect,
    summary: &HistorySummary,
    session: &Session,
    selected: usize,
) {
    let setup = &session.scored.series.setup;
    let record = AllTimeRecord::between_players_of(setup, summary);
    let warning = reading_warning(summary);

    let record_height = if record.is_empty() { 0 } else { RECORD_HEIGHT };
    let warning_height = if warning.is_some() { WARNING_HEIGHT } else { 0 };
    let layout = Layout::vertical([
        Constraint::Length(record_height),
        Constraint::Min(MIN_LIST_HEIGHT),
        Constraint::Length(warning_height),
    ]);
    let [record_area, list_area, warning_area] = layout.areas(area);

    record.draw(surface, record_area, setup);
    if let Some(warning) = warning {
        surface.render(BottomMessage(Line::styled(warning, theme::WARNING)), warning_area);
    }
    draw_list(surface, list_area, &summary.games, session.person(), selected);
}

/// The results of every saved game between two players on one board. Each array holds the wins of the
/// player who is X now, the wins of the player who is O now, and the draws.
struct AllTimeRecord {
    unaided: [u64; 3],
    /// The games in which a person had help, such as tips, an undo or given moves.
    assisted: [u64; 3],
}

impl AllTimeRecord {
    fn between_players_of(setup: &Setup, summary: &HistorySummary) -> Self {
        let unaided = Pairing {
            rules: setup.rules,
            x: setup.players[Mark::X].clone(),
            o: setup.players[Mark::O].clone(),
            x_name: setup.names[Mark::X].clone(),
            o_name: setup.names[Mark::O].clone(),
            assisted: false,
        };
        let assisted = Pairing { assisted: true, ..unaided.clone() };
        Self {
            unaided: summary.all_time.head_to_head(unaided),
            assisted: summary.all_time.head_to_head(assisted),
        }
    }

    fn is_empty(&self) -> bool {
        self.unaided == [0, 0, 0] && self.assisted == [0, 0, 0]
    }

    fn draw(&self, surface: &mut Surface, area: Rect, setup: &Setup) {
        let sides = Sides::of_setup(setup);
        let versus = sides.versus();
        let long_title = format!("All time: {}, {versus}", setup.rules);
        let short_title = format!("All time: {versus}");
        let title = first_that_fits([long_title, short_title], area.width - TITLE_MARGIN);

        let player_titles = Mark::BOTH.map(|mark| sides.title(mark));
        let rows = [("Unaided", self.unaided), ("Assisted", self.assisted)];
        let table = results_table(player_titles, rows);
        surface.render(table.block(theme::panel(&title)), area);
    }
}

/// Returns a warning if the history, or some lines of it, could not be read.
fn reading_warning(summary: &HistorySummary) -> Option<String> {
    if summary.skipped_line_count == 0 {
        let error = summary.error.as_ref()?;
        return Some(format!("Cannot read the history: {error}"));
    }

    let numbers = summary.first_skipped_lines.iter().join(", ");
    let unlisted = summary.skipped_line_count - summary.first_skipped_lines.len();
    let lines = if summary.skipped_line_count == 1 {
        format!("line {numbers}")
    } else if unlisted == 0 {
        format!("lines {numbers}")
    } else {
        format!("lines {numbers} and {unlisted} more")
    };
    Some(format!("Skipped {lines}; run tictactoe stats to see why."))
}

/// Draws the past games in a panel. A click on a game opens it.
fn draw_list(
    surface: &mut Surface,
    area: Rect,
    games: &[HistoryEntry],
    person: &Name,
    selected: usize,
) {
    let mut panel = theme::panel(LIST_TITLE);
    if let Some(entry) = games.get(selected) {
        // The selected game's rules go on the border, because its line may have no room for them.
        let rules = format!(" {} ", entry.saved.game.rules());
        panel = panel.title_bottom(Line::from(rules).right_aligned());
    }
    let area = surface.render_block(panel, area);
    if games.is_empty() {
        surface.render(Line::styled("None yet", theme::FAINT), area);
        return;
    }

    let zone = TimeZone::system();
    let line_at = |index: usize| {
        let line = game_line(&games[index], person, &zone, area.width - LIST_MARGIN);
        if index == selected { as_selected(line) } else { as_unselected(line) }
    };
    let rows = ScrollPosition::default().draw_list(surface, area, games.len(), selected, line_at);
    for (index, row_area) in rows {
        surface.hotspots.add(row_area, Action::Pick { index, direction: Direction::Right });
    }
}

/// Puts a pointer before a line, and highlights the whole of it.
fn as_selected(mut line: Line) -> Line {
    line.spans.insert(0, Span::raw("▸"));
    for span in &mut line.spans {
        span.style = Style::reset().reversed();
    }
    line
}

/// Indents a line by the width of the pointer.
fn as_unselected(mut line: Line) -> Line {
    line.spans.insert(0, Span::raw(" "));
    line
}

/// Returns a line of exactly this width that describes a game, and ends with its result.
fn game_line(entry: &HistoryEntry, person: &Name, zone: &TimeZone, width: u16) -> Line<'static> {
    let result = match entry.saved.game.outcome() {
        Some(outcome) => {
            Span::styled(format!(" {outcome:>RESULT_WIDTH$}"), theme::outcome_style(outcome))
        }
        None => Span::styled(" resume", theme::STRONG),
    };
    let description_width = usize::from(width) - RESULT_WIDTH - 1;
    let description = cut_or_padded(&describe_game(entry, person, zone, width), description_width);
    Line::from(vec![Span::raw(description), result])
}

/// Says when a game was played, by whom and on which board, in as much detail as the width allows.
fn describe_game(entry: &HistoryEntry, person: &Name, zone: &TimeZone, width: u16) -> String {
    let time = zone.to_datetime(entry.time);
    let date_and_time = time.strftime("%Y-%m-%d %H:%M");
    let players = Sides::of_saved_game(&entry.saved, person).versus();
    let rules = entry.saved.game.rules();
    let board = rules.short_name();

    if width >= WIDTH_FOR_RULES {
        let players = cut_or_padded(&players, players.width().max(PLAYERS_WIDTH));
        format!("{date_and_time}  {players}  {rules}")
    } else if width >= WIDTH_FOR_TIME {
        format!("{date_and_time}  {board:5} {players}")
    } else {
        let day = time.strftime("%b %d");
        format!("{day} {board} {players}")
    }
}
