//! Drawing. It reads the app by shared reference, and has one file for each panel or screen.

mod archive;
mod board;
mod chart;
mod footer;
mod game;
mod grid;
mod help;
mod layout;
mod log;
mod piece;
mod scoreboard;
mod scores;
mod sheet;
mod status;
mod table;
mod theme;
mod tip;
mod verdict;
mod welcome;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Size};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

pub use theme::Look;

use super::app::{App, Overlay, State};
use super::hotspots::Hotspots;
use layout::{GameLayout, SMALLEST};
use sheet::Sheet;

pub fn draw(app: &App, look: Look, buffer: &mut Buffer) -> Hotspots {
    let area = buffer.area;
    let mut sheet = Sheet::new(buffer, look);
    let [body, footer] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let shown = app.shown();
    let needed = shown.map_or(SMALLEST, |shown| layout::needed(shown.position.rules()));
    if area.width < needed.width || area.height < needed.height {
        too_small(&mut sheet, needed);
        return sheet.finish();
    }
    match (shown, app.overlays.last(), &app.state) {
        (Some(shown), ..) => {
            game::draw(&mut sheet, &GameLayout::new(body, shown.position.rules()), app, &shown);
        }
        (_, Some(&Overlay::Help { top }), _) => help::draw(&mut sheet, body, top),
        (_, Some(Overlay::Scores(view)), _) => scores::draw(&mut sheet, body, app, view),
        (_, _, State::Welcome(menu)) => welcome::draw(&mut sheet, body, app, menu),
        _ => unreachable!("every other screen shows a board"),
    }
    footer::draw(&mut sheet, footer, app);
    sheet.finish()
}

fn too_small(sheet: &mut Sheet, needed: Size) {
    let area = sheet.area();
    let mut lines = vec![
        Line::styled("Window too small", theme::STRONG),
        Line::from(format!("Needs {needed}, has {}", area.as_size())),
    ];
    lines.push(Line::styled(
        if needed == SMALLEST { "q quits" } else { "Esc goes back, q quits" },
        theme::FAINT,
    ));
    let area = if area.width > 24 { area.centered_vertically(Constraint::Length(3)) } else { area };
    sheet.render(Paragraph::new(lines).centered().wrap(Wrap { trim: true }), area);
    sheet.hotspots.too_small = true;
}

#[cfg(test)]
mod tests;
