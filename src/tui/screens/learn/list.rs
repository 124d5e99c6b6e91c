//! Draws the list of units. A unit is a lesson or the test.

use ratatui::layout::Flex;
use ratatui::prelude::*;

use crate::coach::{PassedUnits, Unit};
use crate::tui::drawing::{Surface, theme, wrap_lines};
use crate::tui::input::{Action, Direction};
use crate::tui::model::Session;
use crate::tui::widgets::ScrollPosition;

const LIST_WIDTH: u16 = 38;
const MAX_NOTE_WIDTH: u16 = 64;
/// An area of this height has room for blank rows around the list, and for a note of a fixed height.
const ROOMY_HEIGHT: u16 = 16;
/// The rows that a roomy area keeps for the note, so that a longer note does not move the list.
const ROOMY_NOTE_HEIGHT: u16 = 4;

/// Draws the list of units with a note under it. The note is the status if there is one, and otherwise
/// it describes the selected unit.
pub fn draw(
    surface: &mut Surface,
    area: Rect,
    selected: Unit,
    status: Option<&str>,
    session: &Session,
) {
    let note = match status {
        Some(status) => Line::styled(status, theme::GOOD),
        None => Line::from(description(selected)),
    };
    let note_lines = wrap_lines(&[note], area.width.min(MAX_NOTE_WIDTH));

    let is_roomy = area.height >= ROOMY_HEIGHT;
    let spacing = if is_roomy { 1 } else { 0 };
    let note_height = if is_roomy { ROOMY_NOTE_HEIGHT } else { note_lines.len() as u16 };
    let layout = Layout::vertical([
        Constraint::Length(1),
        Constraint::Max(Unit::all().len() as u16),
        Constraint::Length(note_height),
    ]);
    let [title_area, list_area, note_area] = layout.flex(Flex::Center).spacing(spacing).areas(area);

    let title = Line::styled(session.title_with_person("Learn"), theme::STRONG);
    surface.render(title.centered(), title_area);
    draw_units(surface, list_area, selected, &session.learning.passed);
    surface.render(Text::from(note_lines).centered(), note_area);
}

fn description(unit: Unit) -> String {
    let Unit::Lesson(lesson) = unit else {
        return "About six games, or more if you play in your own way. O sets traps, where one wrong \
                move loses. Lose no game, and you pass."
            .into();
    };
    let course = if is_about_ultimate(unit) {
        "Ultimate is nine boards in one. Its two lessons take three minutes."
    } else {
        "Five short lessons and a test, and you need never lose again."
    };
    format!("{course} This one is on {}.", lesson.topic)
}

fn is_about_ultimate(unit: Unit) -> bool {
    match unit {
        Unit::Lesson(lesson) => lesson.steps[0].rules().is_ultimate(),
        Unit::Test => false,
    }
}

/// Draws a row for each unit. A click on a row starts its unit.
fn draw_units(surface: &mut Surface, area: Rect, selected: Unit, passed: &PassedUnits) {
    let area = area.centered_horizontally(Constraint::Length(LIST_WIDTH));
    let units = Unit::all();
    let selected_index = units.iter().position(|&unit| unit == selected).unwrap_or(0);

    let line_at = |index: usize| list_line(units[index], selected, passed);
    let rows =
        ScrollPosition::default().draw_list(surface, area, units.len(), selected_index, line_at);
    for (index, row_area) in rows {
        surface.hotspots.add(row_area, Action::Pick { index, direction: Direction::Right });
    }
}

/// Returns a unit's line in the list, which is highlighted if the unit is selected.
fn list_line(unit: Unit, selected: Unit, passed: &PassedUnits) -> Line<'static> {
    let prefix = if is_about_ultimate(unit) { "Ultimate: " } else { "" };
    let line = unit_line(unit, prefix, selected, passed);
    if unit == selected { Line::styled(line.to_string(), theme::STRONG.reversed()) } else { line }
}

/// Returns a unit's title after a prefix. The current unit has a pointer, and a passed unit has a tick.
fn unit_line(unit: Unit, prefix: &str, current: Unit, passed: &PassedUnits) -> Line<'static> {
    let pointer = if unit == current { "▸ " } else { "  " };
    let style = if unit == current { theme::STRONG } else { Style::new() };
    let tick = if passed.contains(unit) { "✓ " } else { "  " };
    Line::from(vec![
        Span::styled(pointer, style),
        Span::styled(tick, theme::GOOD),
        Span::styled(format!("{prefix}{}", unit.title()), style),
    ])
}

/// Returns a line for each unit that is about the same game as the current one, to stand beside its board.
pub fn lines_beside_board(current: Unit, passed: &PassedUnits) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for unit in Unit::all() {
        if is_about_ultimate(unit) == is_about_ultimate(current) {
            lines.push(unit_line(unit, "", current, passed));
        }
    }
    lines
}
