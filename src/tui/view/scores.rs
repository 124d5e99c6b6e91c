//! The full score view, which is also the final scores. A small window takes it a page at a time.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Table;

use super::sheet::Sheet;
use super::table::{counts, table};
use super::{archive, chart, game, scoreboard, theme};
use crate::game::{Mark, Outcome};
use crate::series::{Odds, Score};
use crate::tui::app::{Action, App, Direction, Scores};

const DETAIL_ROWS: u16 = 5;

pub fn draw(sheet: &mut Sheet, area: Rect, app: &App, view: &Scores) {
    let area = area.centered(Constraint::Max(150), Constraint::Max(48));
    let [heading, body] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let title = if view.last { "Final scores" } else { "Scores" };
    if area.width >= 78 && area.height >= 19 {
        let (series, setup) = (&app.series, app.series.setup);
        let mut line = Line::from(vec![
            Span::styled(title, theme::STRONG),
            format!("   {}   ", setup.rules).into(),
        ]);
        line.extend(game::pairing(setup.players, area.width));
        if setup.people() > 0 && series.samples_odds() {
            line.push_span(", by autoplay");
        }
        sheet.render(line.centered(), heading);
        return draw_whole(sheet, body, app, view);
    }
    let name = [title, "Chart", "History"][view.page];
    let label =
        Line::styled(format!("{name}, {} of {}", view.page + 1, app.score_pages()), theme::STRONG);
    let arrow = |text, way| (Line::from(text), Some(Action::Move(way)));
    sheet.parts(
        heading,
        vec![arrow(" ← ", Direction::Left), (label, None), arrow(" → ", Direction::Right)],
    );
    match view.page {
        0 => {
            let rows = [scoreboard::ROWS, DETAIL_ROWS, 1].map(Constraint::Length);
            let body = body.centered_horizontally(Constraint::Max(60));
            let [score, details, seed] =
                Layout::vertical(rows).spacing(u16::from(body.height > 12)).areas(body);
            scoreboard::draw(sheet, score, &app.series.score);
            sheet.render(detail_table(&app.series.score), details);
            sheet.render(Line::from(format!("Seed {}", app.series.setup.seed)), seed);
        }
        1 => chart::draw(sheet, body, app),
        _ => archive::draw(sheet, body, app, view.selected),
    }
}

fn draw_whole(sheet: &mut Sheet, area: Rect, app: &App, view: &Scores) {
    let halves = Layout::horizontal([Constraint::Fill(1); 2]);
    let [top, bottom] =
        Layout::vertical([Constraint::Length(DETAIL_ROWS + 2), Constraint::Fill(1)]).areas(area);
    let [score, details] = halves.areas(top);
    let score = sheet.frame(theme::seeded_panel("Score", app.series.setup.seed), score);
    scoreboard::draw(sheet, score, &app.series.score);
    if let Some((odds, row)) = app.odds().zip(score.rows().next_back()) {
        sheet.render(exact_line(odds), row);
    }
    let details = sheet.frame(theme::panel("Starts and streaks"), details);
    sheet.render(detail_table(&app.series.score), details);
    if app.shows_archive() {
        let [trend, past] = halves.areas(bottom);
        chart::draw(sheet, trend, app);
        archive::draw(sheet, past, app, view.selected);
    } else {
        chart::draw(sheet, bottom, app);
    }
}

fn exact_line(odds: Odds) -> Line<'static> {
    let share = |outcome| {
        Span::styled(
            format!("  {} {:.1}%", theme::sign(outcome), 100.0 * odds[outcome]),
            theme::outcome(outcome),
        )
    };
    ["Exact".into()].into_iter().chain(Outcome::ALL.map(share)).collect()
}

fn detail_table(score: &Score) -> Table<'static> {
    let streak = |outcome| {
        score.streak().filter(|&(last, _)| last == outcome).map_or(0, |(_, length)| length)
    };
    table([
        ("X started", counts(score.started_by(Mark::X))),
        ("O started", counts(score.started_by(Mark::O))),
        ("Best streak", Outcome::ALL.map(|outcome| score.longest_streak(outcome))),
        ("Streak now", Outcome::ALL.map(streak)),
    ])
}
