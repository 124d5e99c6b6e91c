//! The move log: each game's heading, its numbered moves with their mistakes, and its result.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::grid::Grid;
use super::sheet::{Sheet, fitting};
use super::{status, theme};
use crate::tui::app::{App, Round, Screen, Shown};
use crate::tui::hotspots::List;

pub fn draw(sheet: &mut Sheet, area: Rect, grid: &Grid, app: &App, shown: &Shown) {
    // A past game is listed alone.
    let logged = if app.screen() == Screen::Replay { 0 } else { app.series.log.len() };
    let earlier = app.series.log.iter().take(logged);
    let (first, height) = (app.series.dropped_lines, usize::from(area.height));
    let heading = first + earlier.clone().map(Round::log_lines).sum::<usize>();
    let last = (heading + shown.round.log_lines()).saturating_sub(height).max(first);
    let stepping = shown.ply < shown.round.game.moves().len();
    let home = if stepping { last.min(heading + shown.ply) } else { last };
    let at = app.scroll.map_or(home, |line| line.clamp(first, last));
    sheet.hotspots.list =
        Some(List { at, first, last, home, page: height.saturating_sub(1).max(1) });

    let lines = earlier
        .chain([shown.round])
        .flat_map(|round| (0..round.log_lines()).map(move |line| (round, line)));
    for (((round, line), number), row) in lines.zip(first..).skip(at - first).zip(area.rows()) {
        let text = match (line.checked_sub(1), round.game.outcome()) {
            (None, _) => heading_line(round, area.width),
            (Some(ply), Some(outcome)) if ply == round.game.moves().len() => {
                Line::styled(format!("     {outcome}"), theme::outcome(outcome).bold())
            }
            (Some(ply), _) => {
                move_line(round, ply, grid, area.width, number == heading + shown.ply)
            }
        };
        sheet.render(text, row);
    }
    sheet.scroll_marks(area, at > first, at < last);
}

fn heading_line(round: &Round, width: u16) -> Line<'static> {
    let (title, first) = (status::title(round), round.game.first());
    let start = if round.tossed { "won the toss" } else { "starts" };
    let spellings = [format!("{title}: {first} {start}"), format!("{title}: {first} first"), title];
    Line::styled(fitting(spellings, width - 1), theme::STRONG)
}

fn move_line(round: &Round, ply: usize, grid: &Grid, width: u16, on_board: bool) -> Line<'static> {
    let digits = round.game.rules().cell_count().to_string().len().max(2);
    let mut line = Line::from(vec![
        Span::styled(
            format!("{}{:digits$}. ", if on_board { "▸" } else { " " }, ply + 1),
            if on_board { theme::STRONG } else { theme::FAINT },
        ),
        theme::mark_span(round.game.mover(ply)),
        format!(" {:4}", grid.name(round.game.moves()[ply])).into(),
    ]);
    let mut mistakes = round.review.iter().flat_map(|review| &review.mistakes);
    if let Some(had) = mistakes.find(|mistake| mistake.ply == ply).map(|mistake| mistake.had.word())
    {
        let spellings = [format!("?? threw away a {had}"), format!("?? lost a {had}"), "??".into()];
        let room = width.saturating_sub(line.width() as u16);
        line.push_span(Span::styled(fitting(spellings, room), theme::WARNING.not_bold()));
    }
    line
}
