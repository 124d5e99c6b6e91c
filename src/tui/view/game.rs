//! The game screen: the board, with the scoreboard and the move log beside it.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::layout::GameLayout;
use super::sheet::{Sheet, fitting};
use super::{board, chart, log, scoreboard, status, theme};
use crate::game::{BySide, Mark};
use crate::players::Player;
use crate::tui::app::{App, Shown};

pub fn draw(sheet: &mut Sheet, layout: &GameLayout, app: &App, shown: &Shown) {
    board::draw(sheet, &layout.grid, app, shown);
    status::draw(sheet, layout.status, &layout.grid, app, shown);

    let side = layout.side;
    let framed = side.width >= 26 && side.height >= 14;
    let rows = [
        if side.height >= 12 { 2 } else { 0 },
        scoreboard::ROWS + if framed { 2 } else { 0 },
        if framed && side.height >= 36 { side.height / 3 } else { 0 },
    ];
    let [heading, score, trend, moves] =
        Layout::vertical(rows.map(Constraint::Length).into_iter().chain([Constraint::Fill(1)]))
            .areas(side);
    draw_heading(sheet, heading, app, shown);

    let score =
        if framed { sheet.frame(scoreboard::panel(app.series.setup.seed), score) } else { score };
    scoreboard::draw(sheet, score, &app.series.score);
    if !trend.is_empty() {
        chart::draw(sheet, trend, app);
    }
    let moves = if framed { sheet.frame(theme::panel("Moves"), moves) } else { moves };
    log::draw(sheet, moves, &layout.grid, app, shown);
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
