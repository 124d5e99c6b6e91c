//! The game screen: the board, with the scoreboard and the move log beside it.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::layout::GameLayout;
use super::sheet::{Sheet, fitting};
use super::{board, chart, log, scoreboard, status, theme};
use crate::game::{BySide, Mark};
use crate::players::Player;
use crate::tui::app::{App, Overlay, Shown};

pub fn draw(sheet: &mut Sheet, layout: &GameLayout, app: &App, shown: &Shown) {
    board::draw(sheet, &layout.grid, app, shown);
    status::draw(sheet, layout.status, &layout.grid, app, shown);

    let side = layout.side;
    let framed = side.width >= 26 && side.height >= 14;
    let [heading, panels] = Layout::vertical([
        Constraint::Length(if side.height >= 12 { 2 } else { 0 }),
        Constraint::Fill(1),
    ])
    .areas(side);
    draw_heading(sheet, heading, app, shown);
    let (moves, panel) = match app.overlays.last() {
        // The running score has nothing to do with a past game.
        Some(Overlay::Replay(replay)) => (panels, theme::seeded_panel("Moves", replay.seed)),
        _ => (draw_score(sheet, panels, app, framed), theme::panel("Moves")),
    };
    let moves = if framed { sheet.frame(panel, moves) } else { moves };
    log::draw(sheet, moves, &layout.grid, app, shown);
}

/// With its chart, if the window is tall. Returns the area that is left.
fn draw_score(sheet: &mut Sheet, area: Rect, app: &App, framed: bool) -> Rect {
    let score_rows = scoreboard::ROWS + if framed { 2 } else { 0 };
    let chart_rows = if framed && area.height >= 34 { area.height / 3 } else { 0 };
    let [mut score, trend, rest] = Layout::vertical([
        Constraint::Length(score_rows),
        Constraint::Length(chart_rows),
        Constraint::Fill(1),
    ])
    .areas(area);
    if framed {
        score = sheet.frame(theme::seeded_panel("Score", app.series.setup.seed), score);
    }
    scoreboard::draw(sheet, score, &app.series.score);
    if !trend.is_empty() {
        chart::draw(sheet, trend, app);
    }
    rest
}

fn draw_heading(sheet: &mut Sheet, area: Rect, app: &App, shown: &Shown) {
    let rules = shown.position.rules();
    let title = if app.save_failed {
        Line::styled("History not saved", theme::WARNING)
    } else {
        let brief = rules.to_string().replace(" in a row", "");
        let spellings = [format!("Tic-Tac-Toe, {rules}"), rules.to_string(), brief];
        Line::styled(fitting(spellings, area.width), theme::STRONG)
    };
    for (line, row) in [title, pairing(shown.players, area.width)].into_iter().zip(area.rows()) {
        sheet.render(line.centered(), row);
    }
}

pub fn pairing(players: BySide<Player>, width: u16) -> Line<'static> {
    let [x, o] =
        Mark::BOTH.map(|mark| [theme::mark_span(mark), format!(" {}", players[mark]).into()]);
    let versus = Span::styled(if width < 22 { " " } else { "  vs  " }, theme::FAINT);
    x.into_iter().chain([versus]).chain(o).collect()
}
